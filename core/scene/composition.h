// What the renderer draws: trees, where each stands, and their surroundings.
#pragma once

#include <optional>

#include "core/tree/tree.h"

namespace tw {

struct Transform {
    Vec3 position{0};
    float scale = 1;
    Quat rotation{1, 0, 0, 0};

    Vec3 to_world(Vec3 point) const { return position + rotation * point * scale; }
    bool operator==(const Transform&) const = default;
};

// One tree, any number of times.
struct Planting {
    TreePtr tree;
    std::shared_ptr<const std::vector<Transform>> transforms;
    std::optional<int> lod = 0;  // Without one, each shows what its distance calls for.

    bool operator==(const Planting& other) const {
        return tree == other.tree && lod == other.lod &&
               (transforms == other.transforms ||
                (transforms && other.transforms && *transforms == *other.transforms));
    }
};

// Levels of stems are marked in four sets: the last stands for all the deeper ones too.
inline constexpr int kMarkedLevels = 4;

constexpr bool is_hidden(unsigned hidden_levels, int level) {
    return ((hidden_levels >> std::min(level, kMarkedLevels - 1)) & 1U) != 0;
}

struct Composition {
    std::vector<Planting> plantings;
    Scene scene;
    RenderSettings settings;
    float season = 0;
    std::optional<float> time;  // Of the wind, in seconds. Without it the trees are at rest.

    std::optional<float> distance;  // Stands in for every tree's own when its LOD is chosen.
    bool show_leaves = true;
    unsigned hidden_levels = 0;  // A bit for each. Their leaves are hidden too.
    int lit_level = -1;          // Its stems are highlighted.

    // Each tree then has the shadow and the falloff of its own document.
    bool is_mixed = false;

    const Scene& scene_of(const Tree& tree) const { return is_mixed ? tree.document.scene : scene; }
    // The distance that picks the LOD of a tree that is really `distance` away.
    float lod_distance(const Tree& tree, float real) const {
        return is_mixed ? real * settings.lod_falloff / tree.document.render.lod_falloff : real;
    }
    // Null unless it holds one tree, in one place, and no others but its companions.
    const Tree* lone_tree() const {
        if (plantings.empty() || plantings[0].transforms->size() != 1) return nullptr;
        const Tree& first = *plantings[0].tree;
        return plantings.size() == 1 || std::ranges::count(first.companions, plantings[1].tree) > 0
                   ? &first
                   : nullptr;
    }
    bool is_crowd() const {
        return std::ranges::any_of(
            plantings, [](const Planting& planting) { return planting.transforms->size() > 1; });
    }
    Box bounds() const;
    // The first tree's own, if that is what lights the scene. It may be null.
    std::shared_ptr<const Panorama> sky() const;

    bool operator==(const Composition&) const = default;
};

// The tree alone at the origin, in the surroundings that its document gives.
Composition compose(const TreePtr& tree);

}  // namespace tw
