#include "core/export/formats.h"

#include "core/export/gltf.h"
#include "core/export/obj.h"
#include "core/export/ply.h"

namespace tw {
namespace {

// clang-format off
constexpr auto kFormats = std::to_array<FormatInfo>({
    {Format::glb, ".glb", "GLB", write_gltf, "One file with its textures, wind and recipe. Best for Blender and game engines."},
    {Format::gltf, ".gltf", "glTF", write_gltf, "As GLB, with the textures as separate pictures."},
    {Format::obj, ".obj", "OBJ", write_obj, "With a material file and textures. Nearly everything reads it."},
    {Format::ply, ".ply", "PLY", write_ply, "Outlined leaves and vertex colours. Only cards have a texture."},
    {Format::arbaro, ".xml", "Arbaro", nullptr, "The Weber-Penn parameters alone, as an Arbaro species."},
    {Format::preset, ".json", "Preset", nullptr, "The editable tree, with no mesh."},
});
// clang-format on

}  // namespace

std::span<const FormatInfo> all_formats() {
    return kFormats;
}

const FormatInfo& info_of(Format format) {
    return *std::ranges::find(kFormats, format, &FormatInfo::format);
}

Result<Format> format_of(const Path& path) {
    for (const FormatInfo& info : kFormats) {
        if (info.extension == extension_of(path)) return info.format;
    }
    return fail("cannot write {}: the name must end in {}", path.string(), export_extensions());
}

std::string export_extensions() {
    std::string names(kFormats.front().extension);
    for (const FormatInfo& info : all_formats().subspan(1))
        names += fmt::format("{} {}", &info == &kFormats.back() ? " or" : ",", info.extension);
    return names;
}

}  // namespace tw
