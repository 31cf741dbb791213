#include "core/export/formats.h"

#include <fmt/ranges.h>

#include "core/export/fbx/fbx.h"
#include "core/export/gltf/gltf.h"
#include "core/export/usd/usd.h"
#include "core/export/writers/obj.h"
#include "core/export/writers/ply.h"
#include "core/export/writers/stl.h"

namespace tw {
std::span<const FormatInfo> all_formats() {
    using enum Holds;
    // clang-format off
    static const std::vector<FormatInfo> formats{
        {Format::glb, ".glb", "GLB", write_glb, {cut_outs, several_lods, wind, instances, game_data, embedded_textures, shaders, surfaces, for_blender},
         "One file with its textures, wind and recipe. Best for Blender and game engines."},
        {Format::gltf, ".gltf", "glTF", write_gltf, {cut_outs, several_lods, wind, instances, game_data, shaders, surfaces, for_blender},
         "As GLB, with the textures as separate pictures."},
        {Format::fbx, ".fbx", "FBX", write_fbx, {cut_outs, several_lods, wind, game_data, surfaces, for_blender},
         "With its textures beside it. Unity and Unreal take groups of LODs from it."},
        {Format::usdz, ".usdz", "USDZ", write_usdz, {cut_outs, wind, assemblies, surfaces},
         "One file for film pipelines, with instanced shoots, textures and the recipe."},
        {Format::usda, ".usda", "USDA", write_usda, {cut_outs, wind, assemblies, surfaces},
         "As USDZ, with the textures as separate pictures."},
        {Format::obj, ".obj", "OBJ", write_obj, {cut_outs, any_axes, quads, lines, surfaces, for_blender},
         "With a material file and textures. Nearly everything reads it."},
        {Format::ply, ".ply", "PLY", write_ply, {any_axes, text_form, surfaces, for_blender},
         "Outlined leaves and vertex colours. Only cards have a texture."},
        {Format::stl, ".stl", "STL", write_stl, {any_axes}, "The wood alone, as one closed solid for printing."},
        {Format::cylinders, ".csv", "Cylinders", nullptr, {}, "The wood as a table of cylinders, as foresters model it."},
        {Format::arbaro, ".xml", "Arbaro", nullptr, {}, "The Weber-Penn parameters alone, as an Arbaro species."},
        {Format::preset, ".json", "Preset", nullptr, {}, "The editable tree, with no mesh."},
        {Format::zip, ".zip", "Zip", nullptr, {}, "The editable tree, with every image and mesh that it uses."},
    };
    // clang-format on
    return formats;
}

std::optional<FileCosts> costs_of(Format format) {
    constexpr FileCosts kOfGltf{88e6, 52, 48, 28, 12};
    constexpr FileCosts kOfObj{156e6, 76, 26, 26, 52};
    constexpr FileCosts kOfPly{117e6, 36, 36, 36, 13, false};
    if (holds(format, Holds::assemblies)) return std::nullopt;
    return format == Format::obj ? kOfObj : format == Format::ply ? kOfPly : kOfGltf;
}

bool holds(Format format, Holds what) {
    return std::ranges::count(info_of(format).holds, what) > 0;
}

std::string formats_that_hold(Holds what) {
    std::vector<std::string_view> labels;
    for (const FormatInfo& info : all_formats()) {
        if (holds(info.format, what)) labels.push_back(info.label);
    }
    const std::string_view last = labels.back();
    labels.pop_back();
    return fmt::format("{}{}{}", fmt::join(labels, ", "), labels.empty() ? "" : " and ", last);
}

const FormatInfo& info_of(Format format) {
    return *std::ranges::find(all_formats(), format, &FormatInfo::format);
}

Result<Format> format_of(const Path& path) {
    for (const FormatInfo& info : all_formats()) {
        if (info.extension == extension_of(path)) return info.format;
    }
    return fail("cannot write {}: the name must end in {}", path.string(), export_extensions());
}

std::string export_extensions() {
    std::string names(all_formats().front().extension);
    for (const FormatInfo& info : all_formats().subspan(1))
        names += fmt::format("{} {}", &info == &all_formats().back() ? " or" : ",", info.extension);
    return names;
}

}  // namespace tw
