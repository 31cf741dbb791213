// What one exported file holds, in no format. A writer only translates it, and never sees the tree.
#pragma once

#include "core/base/geometry/flat_part.h"
#include "core/base/geometry/weathering.h"
#include "core/export/scene/colliders.h"
#include "core/export/scene/images.h"
#include "core/export/scene/wind_data.h"
#include "core/structure/centre_lines.h"
#include "core/structure/occlusion.h"
#include "core/structure/wind/skin.h"

namespace tw {

// A material with the name, the images and the sampling that it has in one file.
struct ExportMaterial {
    Material surface;
    std::string name;  // It ends in the surface's, by which importers tell bark from leaves.
    ExportImage colour;
    std::optional<ExportImage> normal;
    std::optional<ExportImage> roughness_map;  // Grey. It stands in for the surface's roughness.
    std::optional<ExportImage> height;
    std::optional<ExportImage> occlusion;
    std::optional<ExportImage> translucency_map;  // Its alpha scales the surface's transmission.
    double cutoff = 0.5;
    std::optional<double> specular;  // A share of the usual, if it is less.
    bool is_cut_out = false;         // By the colour's alpha.
    bool is_two_sided = false;
    bool repeats = false;
    WeatheringTint tint;

    std::vector<ExportImage*> images() {
        std::vector<ExportImage*> all{&colour};
        for (auto* map : {&normal, &roughness_map, &height, &occlusion, &translucency_map}) {
            if (*map) all.push_back(&**map);
        }
        return all;
    }
};

// One LOD. A FlatPart expands a part's placements, for a format that cannot hold them.
struct ExportNode {
    std::string name;
    std::vector<Part> parts;  // Their materials are the scene's.
    float from_distance = 0;  // At which it takes over, in metres.
    bool is_imposter = false;

    std::size_t triangle_count() const {
        std::size_t count = 0;
        for (const Part& part : parts) count += FlatPart(part).triangle_count();
        return count;
    }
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
    bool has_many_copies = false;  // So many that a writer spends fewer bytes on each.
    // Each of these is there only if the format can hold it, and it was asked for.
    bool has_instances = false;  // Placements are written as they are, and not expanded.
    std::optional<ExportSkin> skin;
    std::shared_ptr<const WindData> wind_data;
    std::optional<CentreLines> centre_lines;  // In place of the nodes.
    int wind_set = 2;
    std::vector<Collider> colliders;
    std::shared_ptr<const Occlusion> shade;  // For the vertex colours.
    bool has_own_colours = false;            // The vertices have what the textures had.
    float radius = 0;

    // The UV sets after the texture's own, as glTF has them, with V running down.
    int extra_uv_sets() const { return wind_data ? wind_set : 0; }
    Vec2 extra_uv(int set, const FlatPart& part, std::size_t corner) const {
        // glTF allows no gap among the sets, so the one that is left free is still there.
        return set < wind_set ? Vec2(0) : wind_data->at(part.anchor(corner), part.flutter(corner));
    }
    WindUniforms wind_uniforms() const {
        return wind_data ? wind_data->uniforms() : WindUniforms();
    }
    bool has_vertex_colours() const { return shade || has_own_colours; }
    // Twigs have too little to be worth the bytes.
    bool is_weathered(const Part& part) const {
        if (part.material >= materials.size()) return false;  // A collider has none.
        const std::shared_ptr<const BarkBlend>& bark = materials[part.material].surface.bark;
        return bark && !bark->is_older && !part.placements && part.layer < 0;
    }
    // Linear.
    Vec3 tint_at(const Part& part, std::size_t index) const {
        return is_weathered(part)
                   ? materials[part.material].tint.of(weathering_of(part.mesh->vertices[index]))
                   : Vec3(1);
    }
    // With that tint. `flat` is of the part.
    Vec3 colour_at(const Part& part, const FlatPart& flat, std::size_t index) const {
        const Corner corner = flat.corner(index);
        const ExportImage& image = materials[part.material].colour;
        const Vec3 own =
            tint_at(part, index) *
            (image.form == ExportImage::Form::grey ? image.colour_near(corner.uv) : Vec3(1));
        return shade && part.kind != PartKind::billboard
                   ? own * shade->brightness_at(corner.position)
                   : own;
    }
};

}  // namespace tw
