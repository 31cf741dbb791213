#include "core/document/explore/ready_layers.h"

#include <stdexcept>

#include "core/base/embedded.h"
#include "core/base/params/table_json.h"
#include "core/document/table/table.h"

namespace tw {
namespace {

// The file is a list of groups, each of which is written as a preset's layers are.
std::vector<LayerGroup> groups_in(std::string_view file) {
    std::vector<LayerGroup> groups;
    for (const Json& layers : Json::parse(find_embedded(embedded_layers(), file))) {
        const Result<Document> read =
            TableReader(document_table(), Rename()).read({{"layers", layers}}, {.layers = {}});
        if (!read)
            throw std::logic_error(fmt::format("data/layers/{}: {}", file, read.error().message));
        groups.push_back(read->layers);
    }
    return groups;
}

}  // namespace

std::span<const LayerGroup> ready_groups() {
    static const std::vector<LayerGroup> kAll = groups_in("groups");
    return kAll;
}

std::span<const LayerGroup> ready_pieces() {
    static const std::vector<LayerGroup> kAll = groups_in("pieces");
    return kAll;
}

}  // namespace tw
