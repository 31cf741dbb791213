#include "core/files/trees/saved_layers.h"

#include "core/document/explore/layer_edits.h"
#include "core/files/trees/preset.h"

namespace tw {

Result<Path> save_layer_group(const LayerGroup& group, const Path& folder) {
    constexpr std::size_t kLongestName = 40;
    if (Result<> made = make_private_folder(folder); !made) return made.error();
    std::string stem = group.at(0).name.substr(0, kLongestName);
    std::ranges::replace_if(
        stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    Path file;
    for (int number = 1; file.empty() || is_file(file); ++number)
        file = folder / fmt::format("{}-{}.json", stem, number);
    if (Result<> saved = save_preset({.name = group[0].name, .layers = group}, file); !saved)
        return saved.error();
    return file;
}

Result<LayerGroup> load_layer_group(const Path& file) {
    const Result<Document> document = load_preset(file);
    if (!document) return document.error();
    if (document->layers.empty()) return fail("{} has no layers", file.string());
    return taken_from(document->layers, 0);
}

}  // namespace tw
