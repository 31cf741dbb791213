// The formats that a tree can be exported in. One table drives the dialog, the help and the
// writing.
#pragma once

#include <optional>
#include <span>

#include "core/files/files.h"

namespace tw {

struct ExportScene;
struct Output;

enum class Format { glb, gltf, obj, ply, arbaro, preset, stl, fbx, usdz, usda, zip, cylinders };

// What a format can hold. The export choices that need anything else are not offered for it.
enum class Holds {
    cut_outs,  // Textures with alpha. Without them, leaves are written as outlines.
    several_lods,
    wind,
    any_axes,  // A choice of unit and up axis.
    quads,
    lines,      // The stems' centre lines.
    text_form,  // A choice between binary and text.
    instances,
    assemblies,  // It is a scene's description, with instances and its LODs as variants.
    game_data,   // Colliders, vertex colours, and an imposter's maps.
    embedded_textures,
    shaders,      // Ours for three.js and Godot can load it.
    surfaces,     // Open ones, such as leaves. Without them, only the solid wood is written.
    for_blender,  // data/blender/open_tree.py can import it.
};

// What a full tree's file should keep to, and what fills it, all in bytes.
struct FileCosts {
    double usual_most;
    double vertex;
    double copied_vertex;  // Of a shoot.
    double blade_vertex;   // Of a copy's leaves, needles or petals.
    double triangle;
    bool has_cut_outs = true;
};

struct FormatInfo {
    Format format;
    std::string_view extension;
    std::string_view label;
    Result<> (*write_mesh)(const ExportScene& scene,
                           const Output& output);  // Null if it holds parameters alone.
    std::vector<Holds> holds;
    std::string_view help;
};

std::span<const FormatInfo> all_formats();
const FormatInfo& info_of(Format format);
Result<Format> format_of(const Path& path);

// As ".glb, .obj or .json".
std::string export_extensions();

// None for a format that keeps copies as instances.
std::optional<FileCosts> costs_of(Format format);

bool holds(Format format, Holds what);
// As "GLB and glTF".
std::string formats_that_hold(Holds what);

// The editor saves these, and does not export them.
inline bool is_editable(Format format) {
    return format == Format::preset || format == Format::zip;
}

inline bool is_mesh(Format format) {
    return info_of(format).write_mesh != nullptr;
}

}  // namespace tw
