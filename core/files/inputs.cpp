#include "core/files/inputs.h"

#include "core/document/table/table.h"
#include "core/files/meshes/model_file.h"

namespace tw {

namespace {

// The layer named leaf is best known by that name.
std::string typed_key_of(const Param& row, const Document& document) {
    const bool is_leaf = row.has(trait::kOwnLeaf) && row.index == leaf_layer_of(document.layers);
    return is_leaf ? kLeafName + row.key.substr(row.key.rfind('.')) : row.key;
}

}  // namespace

std::vector<Path> files_of(const Param& row, const Document& document) {
    const Path file = std::get<std::string>(row.get(document));
    if (file.empty()) return {};
    std::vector<Path> files{file};
    if (std::ranges::count(row.extensions, ".json") > 0) return files;
    const bool is_worn = row.stages != stage::kSkeleton;
    const bool is_mesh = std::ranges::count(row.extensions, ".obj") > 0;
    for (const Path& other : is_mesh   ? files_of_mesh(file, !is_worn)
                             : is_worn ? scan_files_of(colour_of_set(file)).on_disk()
                                       : std::vector<Path>()) {
        if (std::ranges::count(files, other) == 0) files.push_back(other);
    }
    return files;
}

std::vector<Input> inputs_of(const Document& document) {
    std::vector<Input> inputs;
    for (const Param& row : document_table().rows_of_type(Type::file, document)) {
        const std::string key = typed_key_of(row, document);
        for (bool is_first = true; const Path& file : files_of(row, document))
            inputs.push_back({file, std::exchange(is_first, false) ? key : "a part of " + key});
    }
    return inputs;
}

std::vector<Param> missing_files(const Document& document) {
    std::vector<Param> missing = document_table().rows_of_type(Type::file, document);
    std::erase_if(missing, [&](const Param& param) {
        const Path file = std::get<std::string>(param.get(document));
        return file.empty() || is_file(file);
    });
    return missing;
}

}  // namespace tw
