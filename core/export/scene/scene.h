// What one exported file holds, in no format. A writer only translates it, and never sees the tree.
#pragma once

#include "core/export/scene/centre_lines.h"
#include "core/export/scene/images.h"
#include "core/export/scene/wind_data.h"
#include "core/geometry/flat_part.h"
#include "core/skeleton/skin.h"

namespace tw {

struct ExportMaterial {
    std::string name;  // It ends in a word by which importers tell bark from leaves.
    ExportImage colour;
    std::optional<ExportImage> normal;
    std::optional<ExportImage> roughness_map;  // Grey. It stands in for `roughness`.
    std::optional<ExportImage> height;
    double roughness = 1;
    std::optional<double> specular;  // A share of the usual, if it is less.
    bool is_cut_out = false;         // By the colour's alpha.
    bool is_two_sided = false;
    bool repeats = false;
    bool is_baked = false;  // Its parts are plain rectangles without it.
};

// One LOD. A FlatPart expands a part's placements, for a format that cannot hold them.
struct ExportNode {
    std::string name;
    std::vector<Part> parts;  // Their materials are the scene's.
};

struct ExportSkin {
    static constexpr float kFramesASecond = 24;

    std::string name;
    Rig rig;
    std::span<const Sway> sways;
    std::vector<BonePose> rest;
    std::vector<std::vector<BonePose>> frames;  // Of the wind. The first follows the last.

    Skin weights_at(Anchor anchor) const { return skin_at(anchor, rig, sways); }
};

// It refers to the tree that it was made from, which must outlive it.
struct ExportScene {
    std::string name;    // Safe in any format.
    std::string recipe;  // The preset, as text.
    std::vector<ExportNode> nodes;
    std::vector<ExportMaterial> materials;
    // Each of these is there only if the format can hold it, and it was asked for.
    bool has_instances = false;  // Placements are written as they are, and not expanded.
    std::optional<ExportSkin> skin;
    std::optional<WindData> wind_data;
    std::optional<CentreLines> centre_lines;  // In place of the nodes.
};

}  // namespace tw
