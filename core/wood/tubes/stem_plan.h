// The rings of one stem, and where its tube lies in the mesh.
#pragma once

#include "core/wood/tubes/bark_options.h"

namespace tw {

// A tube's first and last rings have no radius: they are the points that close it.
struct Ring {
    Vec3 position;
    float radius;
    float arc;
    Vec3 tangent;
};

struct StemPlan {
    std::uint32_t first_ring;
    std::uint32_t ring_count;  // 0 if the stem is left out.
    std::uint32_t first_vertex;
    std::uint32_t first_index;
    float collar_end;  // Rings up to this arc blend into the parent.
    Vec3 side;         // Roughly where the first ring's seam points.
    float v;           // The texture coordinate there.
    std::uint16_t sides;
    Bark bark;  // The twig's, the limb's or that of dead wood.

    // Twigs have a mesh of their own.
    std::size_t mesh() const { return bark == Bark::twig ? 1 : 0; }
    // Each ring repeats its seam. So that the texture is not sheared, a point repeats itself too.
    std::uint32_t vertex_count() const {
        return ring_count == 0 ? 0 : ring_count * (sides + 1) - 2;
    }
    std::uint32_t index_count() const { return ring_count == 0 ? 0 : (ring_count - 2) * sides * 6; }
};

}  // namespace tw
