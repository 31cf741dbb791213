// Blends the foot of a stem into its parent, in shape and in shading.
#pragma once

#include <array>
#include <optional>

#include "core/geometry/mesh.h"
#include "core/mesh/bark_plan.h"
#include "core/mesh/host.h"
#include "core/mesh/section.h"

namespace tw {

struct RingFrame {
    Vec3 x;
    Vec3 y;
    Vec3 tangent;
    Vec2 slope;  // The normal's outward and forward parts.
};

class Collar {
public:
    Collar(const Skeleton& tree, const BarkPlan& plan, std::size_t stem, float swell);

    // Readies blend() for the vertices of this ring. False once the collar is past.
    bool reach(const Ring& ring);

    // Changes the ring's vertices, one for each spoke.
    void blend(const RingFrame& frame, std::span<const Spoke> spokes, Vertex* vertices) const;

private:
    void bend(Vec3 outward, Vec3& position, Vec3& normal) const;
    // The parent, and the sister fork next to this one, if there is one.
    std::array<std::optional<HostFinder<Ring>>, 2> finders_;
    std::array<Host, 2> hosts_{};
    std::size_t host_count_ = 0;
    float start_;
    float end_;
    float swell_;
    float radius_ = 0;
    float strength_ = 0;
};

}  // namespace tw
