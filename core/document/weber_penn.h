// The parameters of Weber and Penn, "Creation and Rendering of Realistic Trees" (1995).
// core/document/generators/weber_penn_rows.cpp explains each. Angles are degrees; `_v` is a
// variation.
#pragma once

#include <algorithm>
#include <array>

namespace tw {

enum class Shape {
    conical,
    spherical,
    hemispherical,
    cylindrical,
    tapered_cylindrical,
    flame,
    inverse_conical,
    tend_flame,
    envelope,
};

struct Level {
    int branches = 5;
    float distribution = 1;
    float down_angle = 30;
    float down_angle_v = 0;
    float rotate = 120;
    float rotate_v = 0;
    float length = 0.5F;
    float length_v = 0;
    float taper = 1;
    int segments = 1;
    float curve = 0;
    float curve_back = 0;
    float curve_v = 0;
    float splits = 0;
    float split_angle = 0;
    float split_angle_v = 0;

    bool operator==(const Level&) const = default;
};

struct WeberPenn {
    static constexpr int kLevelSets = 4;

    Shape shape = Shape::conical;
    int level_count = 3;
    float scale = 10;
    float scale_v = 0;
    float z_scale = 1;
    float z_scale_v = 0;
    float base_size = 0.25F;
    float ratio = 0.05F;
    float ratio_power = 1;
    float attraction_up = 0;
    bool arbaro_mode = false;

    float trunk_scale = 1;
    float trunk_scale_v = 0;
    float flare = 0.5F;
    int lobes = 0;
    float lobe_depth = 0;
    int base_splits = 0;

    std::array<Level, kLevelSets> levels{{
        {.branches = 1,
         .distribution = 0,
         .down_angle = 0,
         .rotate = 0,
         .length = 1,
         .segments = 3},
        {.branches = 10, .segments = 3},
        {},
        {},
    }};

    int leaves = 0;
    float leaf_scale = 0.2F;
    float leaf_scale_x = 0.5F;
    float leaf_bend = 0.3F;
    float leaf_stem_length = 0.5F;
    Shape leaf_distribution = Shape::tapered_cylindrical;
    float leaf_quality = 1;

    float prune_ratio = 0;
    float prune_width = 0.5F;
    float prune_width_peak = 0.5F;
    float prune_power_low = 0.5F;
    float prune_power_high = 0.5F;

    // Deeper levels reuse the last set.
    const Level& level(int depth) const { return levels[std::min(depth, kLevelSets - 1)]; }

    bool operator==(const WeberPenn&) const = default;
};

}  // namespace tw
