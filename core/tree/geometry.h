// What the renderer and the exporters read: LODs, each a list of parts in no particular order.
#pragma once

#include <memory>
#include <vector>

#include "core/base/geometry/part.h"
#include "core/structure/wind/rig.h"

namespace tw {

// How well a LOD keeps the full tree's silhouette: 1 and 1 at best.
struct SilhouetteMatch {
    float overlap = 1;
    float cover = 1;
};

struct Lod {
    std::vector<Part> parts;
    std::shared_ptr<const Rig> rig;  // Null unless bones were asked for.
    SilhouetteMatch match;           // From the side.
    SilhouetteMatch match_from_above;

    std::size_t triangle_count() const {
        std::size_t count = 0;
        for (const Part& part : parts) count += part.triangle_count();
        return count;
    }
};

// Pictures of the tree, each on a quad that faces the way it was taken from.
struct Billboards {
    static constexpr int kAround = 16;

    std::vector<Part> vertical;  // At even steps of the camera's azimuth, from 0.
    Part horizontal;
    // Two crossed ones and the horizontal one, for whatever cannot choose by the view.
    Lod crossed;
    bool lies_on_set = false;   // `crossed` is then a few cards where the plant is, for every view.
    std::vector<Part> subject;  // What these pictures, and any imposters, are taken of.
};

struct Geometry {
    // The first is full detail. The rest, and the billboards, come with core/lod/chain.h.
    std::vector<Lod> lods;
    std::shared_ptr<const Billboards> billboards;
    Box bounds;        // Of the first, at rest.
    float radius = 0;  // From the middle of the bounds to the outermost twig or leaf.

    // The billboards are the LOD after the last of `lods`.
    int lod_count() const { return static_cast<int>(lods.size()) + (billboards ? 1 : 0); }
    bool is_billboard(int lod) const { return lod >= std::ssize(lods); }
    // Whether that is drawn as the picture that was taken from nearest the eye.
    bool is_pictured(int lod) const {
        return is_billboard(lod) && billboards && !billboards->lies_on_set;
    }
    const Lod& lod(int index) const {
        return is_billboard(index) ? billboards->crossed : lods[index];
    }
};

}  // namespace tw
