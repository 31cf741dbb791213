// The formats that a tree can be exported in. One table drives the dialog, the help and the
// writing.
#pragma once

#include <span>

#include "core/io/files.h"

namespace tw {

struct Output;

enum class Format { glb, gltf, obj, ply, arbaro, preset };

struct FormatInfo {
    Format format;
    std::string_view extension;
    std::string_view label;
    Result<> (*write_mesh)(const Output& output);  // Null if it holds parameters alone.
    std::string_view help;
};

std::span<const FormatInfo> all_formats();
const FormatInfo& info_of(Format format);
Result<Format> format_of(const Path& path);

// As ".glb, .obj or .json".
std::string export_extensions();

constexpr bool is_gltf(Format format) {
    return format == Format::glb || format == Format::gltf;
}

inline bool is_mesh(Format format) {
    return info_of(format).write_mesh != nullptr;
}

}  // namespace tw
