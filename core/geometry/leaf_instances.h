// Expands leaf records into plain vertices, as data/shaders/leaf.glsl does on the GPU.
#pragma once

#include "core/geometry/geometry.h"

namespace tw {

// The leaf texture holds four colourings, two by two.
inline Vec2 leaf_atlas_uv(const Leaf& leaf, Vec2 uv) {
    return (uv + Vec2(leaf.chance & 1U, (leaf.chance >> 1U) & 1U)) * 0.5F;
}

// The share of leaves that fall before this one.
inline float leaf_rank(const Leaf& leaf) {
    return static_cast<float>(leaf.chance >> 16U) / 65536;
}

struct Corner {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

// A draw call as plain triangles, for what has neither instancing nor a camera. Leaves that face
// the camera become upright crossed cards.
class FlatCall {
public:
    explicit FlatCall(DrawCall call);

    std::size_t corner_count() const { return call_.mesh->vertices.size() * call_.copies(); }
    std::size_t triangle_count() const { return call_.triangle_count(); }
    Corner corner(std::size_t index) const;
    std::array<std::size_t, 3> triangle(std::size_t index) const;

private:
    DrawCall call_;
};

}  // namespace tw
