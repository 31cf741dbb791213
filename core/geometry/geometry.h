// What the renderer and the exporters read: LODs, made of draw calls, each with a render state.
#pragma once

#include <memory>
#include <vector>

#include "core/geometry/mesh.h"
#include "core/geometry/render_state.h"
#include "core/skeleton/rig.h"

namespace tw {

struct DrawCall {
    RenderState state;
    std::shared_ptr<const Mesh> mesh;
    // If set, `mesh` is one leaf of unit size, to be drawn at each of these.
    std::shared_ptr<const Buffer<Leaf>> instances;
    bool is_modelled = false;  // The leaf is the artist's own mesh, not a shape cut from a texture.
    // Of cards and billboards: their own material, and the depth of the bundles that they flatten.
    Material baked;
    float bundle_depth = 0;

    std::size_t copies() const { return instances ? instances->size() : 1; }
    std::size_t triangle_count() const {
        return state.primitive == Primitive::triangles ? mesh->triangle_count() * copies() : 0;
    }
};

// How well a level keeps the full tree's silhouette: 1 and 1 at best.
struct Likeness {
    float overlap = 1;
    float cover = 1;
};

struct Lod {
    std::vector<DrawCall> draw_calls;
    std::shared_ptr<const Rig> rig;  // Null unless bones were asked for.
    Likeness likeness;

    std::size_t triangle_count() const {
        std::size_t count = 0;
        for (const DrawCall& call : draw_calls) count += call.triangle_count();
        return count;
    }
};

// Pictures of the tree, each on a quad that faces the way it was taken from.
struct Billboards {
    static constexpr int kAround = 16;

    std::vector<DrawCall> vertical;  // At even steps of the camera's azimuth, from 0.
    DrawCall horizontal;
    // Two crossed ones and the horizontal one, for whatever cannot choose by the view.
    Lod crossed;
};

struct Geometry {
    // The first is full detail. The rest, and the billboards, come with core/lod/chain.h.
    std::vector<Lod> lods;
    std::shared_ptr<const Billboards> billboards;
    Box bounds;        // Of the first, at rest.
    float radius = 0;  // From the middle of the bounds to the outermost twig or leaf.

    // The billboards are the level after the last of `lods`.
    int level_count() const { return static_cast<int>(lods.size()) + (billboards ? 1 : 0); }
    bool is_billboard(int level) const { return level >= std::ssize(lods); }
    const Lod& level(int index) const {
        return is_billboard(index) ? billboards->crossed : lods[index];
    }

    // The distinct states of all the draw calls.
    std::vector<RenderState> render_states(RenderPass pass) const;
};

}  // namespace tw
