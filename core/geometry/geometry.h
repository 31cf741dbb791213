// What the renderer and the exporters read: LODs, made of draw calls, each with a render state.
#pragma once

#include <memory>
#include <vector>

#include "core/geometry/mesh.h"

namespace tw {

// Which of the tree's materials a draw call wears.
enum class Surface { bark, twigs, leaves };

enum class Facing { fixed, camera, camera_rotated };

struct RenderState {
    Surface surface = Surface::bark;
    bool two_sided = false;
    bool alpha_test = false;
    Facing facing = Facing::fixed;
};

struct DrawCall {
    RenderState state;
    std::shared_ptr<const Mesh> mesh;
    // If set, `mesh` is one leaf of unit size, to be drawn at each of these.
    std::shared_ptr<const Buffer<Leaf>> instances;
    bool is_modelled = false;  // The leaf is the artist's own mesh, not a shape cut from a texture.

    std::size_t copies() const { return instances ? instances->size() : 1; }
    std::size_t triangle_count() const { return mesh->triangle_count() * copies(); }
};

struct Lod {
    std::vector<DrawCall> draw_calls;

    std::size_t triangle_count() const {
        std::size_t count = 0;
        for (const DrawCall& call : draw_calls) count += call.triangle_count();
        return count;
    }
};

struct Geometry {
    std::vector<Lod> lods;  // The first is full detail.
    Box bounds;             // Of the first, at rest.
};

}  // namespace tw
