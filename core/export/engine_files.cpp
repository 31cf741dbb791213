#include "core/export/engine_files.h"

#include "core/base/embedded.h"
#include "core/base/limits.h"
#include "core/base/params/json.h"
#include "core/export/scene/build_scene.h"
#include "core/export/scene/imposter.h"
#include "core/files/zip.h"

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

constexpr std::string_view kSeal = " An export replaces this file only while it is unedited: ";

// With a last line by which any later release can tell that it is as it was written.
std::string sealed(std::string_view source, const Path& file) {
    return fmt::format("{}{}{}{:08x}\n", source, file.extension() == ".gd" ? "#" : "//", kSeal,
                       checksum_of(source));
}

bool is_edited(const Path& file, std::string_view source) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) return false;
    Result<std::string> text = read_file(file, kMostPresetBytes);
    if (!text) return true;
    std::erase(*text, '\r');  // Git adds these on Windows.
    const std::size_t last_line = text->rfind('\n', text->rfind(kSeal));
    return *text != source && *text != sealed(text->substr(0, last_line + 1), file);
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

Warnings add_engine_files(const Tree& tree, std::span<const int> lods, std::span<const Path> meshes,
                          const Path& path, const ExportOptions& options, FileSet& files) {
    Warnings warnings;
    // An FBX has no other place for the wind's uniforms.
    const bool is_for_porting = options.wind == WindForm::compact && extension_of(path) == ".fbx";
    if (options.shaders == EngineShaders::none && !is_for_porting) return warnings;
    files.add(path.string() + ".json", to_text(list_of_levels(tree, lods, meshes, options)));
    const auto add = [&](const std::string& name, const std::string& source) {
        const Path file = path.parent_path() / name;
        if (is_edited(file, source)) {
            warnings.push_back(
                fmt::format("{} has been edited, so it was kept. For a fresh one, move it away and "
                            "export again",
                            file.string()));
        } else {
            files.add(file, sealed(source, file));
        }
    };
    if (is_for_porting) {
        add("treewright_sway.glsl", engine_source("sway"));
    } else if (options.shaders == EngineShaders::three) {
        add("treewright.js", engine_source("three"));
    } else {
        const bool is_old = options.shaders == EngineShaders::godot3;
        add("treewright_tree.gd", engine_source(is_old ? "godot3_tree" : "godot4_tree"));
        for (const char* kind : {"surface", "imposter"}) {
            const std::string shader = engine_source(fmt::format("godot_{}", kind));
            add(fmt::format("treewright_{}.gdshader", kind), is_old ? shader : for_godot4(shader));
        }
    }
    return warnings;
}

}  // namespace tw
