#include "core/files/trees/library.h"

#include <fmt/format.h>

#include <stdexcept>

#include "core/base/embedded.h"
#include "core/base/text.h"
#include "core/files/grammars/lsys.h"
#include "core/files/trees/arbaro.h"
#include "core/files/trees/other_programs.h"
#include "core/files/trees/preset.h"
#include "core/files/trees/recipe.h"
#include "core/files/trees/tree_zip.h"

namespace tw {

namespace {

Document document_in(const EmbeddedFile& preset) {
    const Result<Document> document = read_preset(preset.bytes, {});
    if (!document)
        throw std::logic_error(fmt::format("preset {}: {}", preset.name, document.error().message));
    return *document;
}

}  // namespace

std::span<const Preset> built_in_presets() {
    static const std::vector<Preset> presets = [] {
        std::vector<Preset> found;
        for (const EmbeddedFile& file : embedded_presets())
            found.push_back({file.name, document_in(file)});
        return found;
    }();
    return presets;
}

const Preset* find_preset(std::string_view id) {
    const auto found = std::ranges::find(built_in_presets(), id, &Preset::id);
    return found == built_in_presets().end() ? nullptr : &*found;
}

std::vector<std::string> tree_extensions() {
    return {".json", ".zip", ".lsys", ".xml", ".cfg", ".glb", ".gltf", ".usda", ".usdz", ".png"};
}

Result<> save_tree(const Document& document, const Path& path) {
    return extension_of(path) == ".zip" ? save_tree_zip(document, path)
                                        : save_preset(document, path);
}

Result<Document> open_tree(const std::string& name, Warnings& warnings) {
    // Reading all the presets would take longer than growing this one.
    for (const EmbeddedFile& preset : embedded_presets()) {
        if (preset.name == name) return document_in(preset);
    }
    const std::string extension = extension_of(name);
    if (extension == ".json") return load_preset(name);
    if (extension == ".zip") return load_tree_zip(name);
    if (extension == ".lsys") return load_lsys(name, warnings);
    if (extension == ".xml" || extension == ".cfg") return load_arbaro(name, warnings);
    if (extension == ".glb" || extension == ".gltf" || extension == ".usda" ||
        extension == ".usdz" || extension == ".png")
        return load_recipe(name);
    if (!extension.empty()) {
        constexpr std::size_t kEnoughToTell = 65536;
        const Result<std::string> start = read_start(name, kEnoughToTell);
        if (const Result<> ours = check_not_foreign(extension, start ? *start : ""); !ours)
            return fail("cannot open {}: {}", name, ours.error().message);
        return fail("cannot open {}: a tree file ends in one of {}", name,
                    fmt::join(tree_extensions(), " "));
    }
    std::vector<std::string_view> ids;
    for (const Preset& preset : built_in_presets()) ids.push_back(preset.id);
    return fail("there is no preset '{}'. The nearest is '{}'; `treewright presets` lists them all",
                name, nearest_word(name, ids));
}

}  // namespace tw
