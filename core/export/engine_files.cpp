#include "core/export/engine_files.h"

#include "core/base/embedded.h"
#include "core/export/scene/build_scene.h"
#include "core/export/scene/imposter.h"
#include "core/params/json.h"

namespace tw {
namespace {

std::string replaced(std::string text, std::string_view word, std::string_view other) {
    for (std::size_t at = text.find(word); at != std::string::npos;
         at = text.find(word, at + other.size()))
        text.replace(at, word.size(), other);
    return text;
}

// Godot 4's shaders differ from Godot 3's in a few names.
std::string for_godot4(std::string shader) {
    constexpr std::array<std::array<std::string_view, 2>, 6> kNames{
        {{"hint_albedo", "source_color"},

         {"WORLD_MATRIX", "MODEL_MATRIX"},
         {"CAMERA_MATRIX", "INV_VIEW_MATRIX"},
         {"NORMALMAP", "NORMAL_MAP"},

         {"TRANSMISSION", "BACKLIGHT"},
         {"UV2", "CUSTOM0.xy"}}};
    for (const auto& [old_name, new_name] : kNames) shader = replaced(shader, old_name, new_name);
    return shader;
}

Json list_of_levels(const Tree& tree, std::span<const int> lods, std::span<const Path> meshes,
                    const ExportOptions& options) {
    Json list{{"format", 1}, {"levels", Json::array()}, {"uniforms", Json::object()}};
    for (std::size_t index = 0; index < lods.size(); ++index)
        list["levels"].push_back(
            {{"file", meshes[options.one_file ? 0 : index].filename().string()},
             {"node", options.one_file ? index : 0},
             {"from", index == 0 ? 0 : distance_of_lod(tree, lods[index], options)},
             {"is_imposter", options.imposter && tree.geometry.is_billboard(lods[index])}});
    const Vec3 centre = tree.geometry.bounds.centre();
    Json& uniforms = list["uniforms"];
    uniforms["tree_centre"] = {centre.x, centre.y, centre.z};
    uniforms["tree_radius"] = tree.geometry.radius;
    if (options.wind != WindForm::compact) return list;
    list["wind_set"] = options.wind_set == WindSet::third ? 2 : 1;
    for (const auto& [name, values] : CompactWind(tree).uniforms())
        uniforms[name] = values.size() == 1 ? Json(values[0]) : Json(values);
    return list;
}

}  // namespace

std::string engine_source(std::string_view name) {
    std::string text(find_embedded(embedded_engine_files(), name));
    for (const EmbeddedFile& file : embedded_engine_files()) {
        const std::string line = fmt::format("// Includes {}.\n", file.name);
        // A backquote in a comment would end a JavaScript string.
        if (text.find(line) != std::string::npos)
            text = replaced(text, line, replaced(engine_source(file.name), "`", ""));
    }
    return replaced(text, "#include \"wind_constants.h\"\n",
                    find_embedded(embedded_engine_files(), "wind_constants"));
}

void add_engine_files(const Tree& tree, std::span<const int> lods, std::span<const Path> meshes,
                      const Path& path, const ExportOptions& options, FileSet& files) {
    // An FBX has no other place for the wind's uniforms.
    const bool is_for_porting = options.wind == WindForm::compact && extension_of(path) == ".fbx";
    if (options.shaders == EngineShaders::none && !is_for_porting) return;
    files.add(path.string() + ".json", to_text(list_of_levels(tree, lods, meshes, options)));
    const Path folder = path.parent_path();
    if (is_for_porting) {
        files.add(folder / "treewright_sway.glsl", engine_source("sway"));
        return;
    }
    if (options.shaders == EngineShaders::three) {
        files.add(folder / "treewright.js", engine_source("three"));
        return;
    }
    const bool is_old = options.shaders == EngineShaders::godot3;
    files.add(folder / "treewright_tree.gd", engine_source(is_old ? "godot3_tree" : "godot4_tree"));
    for (const char* kind : {"surface", "imposter"}) {
        const std::string shader = engine_source(fmt::format("godot_{}", kind));
        files.add(folder / fmt::format("treewright_{}.gdshader", kind),
                  is_old ? shader : for_godot4(shader));
    }
}

}  // namespace tw
