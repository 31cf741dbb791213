// Parts as plain floats, for programs that know nothing of anchors or leaf placements.
#pragma once

#include "core/structure/wind/wind.h"
#include "core/tree/geometry.h"

namespace tw {

struct PlainVertex {
    Vec3 position;
    Vec3 normal;
    Vec3 tangent;
    Vec2 uv;
    float wind_strength;  // The metres that it leans for each unit of wind.
    float wind_phase;     // In radians. Like the strength, it has no step where stems meet.
};
static_assert(sizeof(PlainVertex) == 13 * sizeof(float));

struct PlainMesh {
    std::vector<PlainVertex> vertices;
    std::vector<int> indices;

    void add(const Part& part, std::span<const Sway> sways, float scale = 1);
};

// The middle of a leaf's blade.
Vec3 middle_of(const Placement& leaf, const Part& part, const Box& blade);

}  // namespace tw
