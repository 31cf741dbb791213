#include "core/mesh/tubes.h"

#include <cstring>

#include "core/base/jobs.h"
#include "core/base/lanes.h"
#include "core/mesh/collar.h"
#include "core/mesh/section.h"
#include "core/mesh/tube_walk.h"

namespace tw {
namespace {

// The normal's outward and forward parts, from the slope between a ring's neighbours.
Vec2 normal_slope(std::span<const Ring> rings, std::size_t index) {
    const Ring& before = rings[index == 0 ? 0 : index - 1];
    const Ring& after = rings[std::min(index + 1, rings.size() - 1)];
    const Vec2 slope(std::abs(glm::dot(after.position - before.position, rings[index].tangent)),
                     before.radius - after.radius);
    const float length = glm::length(slope);
    return length > 1e-12F ? slope * (1 / length) : Vec2(1, 0);
}

// All of a vertex is linear in its spoke, so one ring's are made four floats at a time.
class RingWriter {
public:
    // `u` is that of the seam, and how far it runs around.
    RingWriter(const Ring& ring, Vec3 x, Vec3 y, Vec2 slope, Vec2 u, float v, Anchor anchor)
        : centre_(to_lanes(ring.position)),
          x_(to_lanes(x)),
          y_(to_lanes(y)),
          forward_(to_lanes(ring.tangent * (127 * slope.y), 127)),
          radius_(ring.radius),
          outward_(127 * slope.x),
          u_(u),
          v_(v),
          anchor_(anchor) {}

    void write(const Spoke& spoke, Vertex& out) const {
        const Lanes position = centre_ + (x_ * spoke.point.x + y_ * spoke.point.y) * radius_;
        const auto packed =
            to_bytes((x_ * spoke.normal.x + y_ * spoke.normal.y) * outward_ + forward_,
                     (y_ * spoke.normal.x - x_ * spoke.normal.y + Lanes{0, 0, 0, 1}) * 127);
        // The position's fourth lane is overwritten by the normal.
        auto* bytes = reinterpret_cast<std::byte*>(&out);
        std::memcpy(bytes, &position, sizeof position);
        std::memcpy(bytes + offsetof(Vertex, normal), &packed, sizeof packed);
        out.uv = {u_.x + u_.y * spoke.fraction, v_};
        out.anchor = anchor_;
    }

private:
    Lanes centre_;
    Lanes x_;
    Lanes y_;
    Lanes forward_;
    float radius_;
    float outward_;
    Vec2 u_;
    float v_;
    Anchor anchor_;
};

void write_vertices(std::uint32_t index, const Stem& stem, std::span<const Ring> rings,
                    std::span<const Spoke> spokes, TubeWalk walk, Collar collar, Vertex* out) {
    const float per_span = 1 / stem.span;
    const float half_side = spokes[1].fraction / 2;
    const float u_start = stem.level == 0 ? 0 : unit_field(stem.key, 1);
    for (std::size_t i = 0; i < rings.size(); ++i) {
        if (i > 0) walk.advance();
        const Ring& ring = rings[i];
        const bool is_point = i == 0 || i + 1 == rings.size();
        const Vec3 x = walk.side();
        const Vec3 y = glm::cross(ring.tangent, x);
        const Vec2 slope = normal_slope(rings, i);
        const float u_span = walk.u_span(ring.radius);
        const float u_first = u_start + u_span * (is_point ? half_side - 0.5F : -0.5F);
        const std::span<const Spoke> used = spokes.first(spokes.size() - (is_point ? 1 : 0));
        const RingWriter writer(ring, x, y, slope, {u_first, u_span}, walk.v(),
                                make_anchor(index, ring.arc * per_span));
        for (std::size_t j = 0; j < used.size(); ++j) writer.write(used[j], out[j]);
        if (collar.reach(ring)) collar.blend({x, y, ring.tangent, slope}, used, out);
        out += used.size();
    }
}

template <class Index>
void write_triangles(const StemPlan& plan, const Section& section, Index* out) {
    const auto add = [&](const std::vector<std::uint32_t>& pattern, std::uint32_t first) {
        for (const std::uint32_t offset : pattern) *out++ = static_cast<Index>(first + offset);
    };
    std::uint32_t ring = plan.first_vertex + plan.sides;
    add(section.first_cap, plan.first_vertex);
    for (std::uint32_t band = 3; band < plan.ring_count; ++band, ring += plan.sides + 1)
        add(section.band, ring);
    add(section.last_cap, ring);
}

TW_HOT void write_tube(const Skeleton& tree, const BarkPlan& plan, const BarkOptions& options,
                       std::size_t index, const Section& section, Mesh& mesh) {
    const StemPlan& tube = plan.stems[index];
    const std::span<const Ring> rings = plan.rings_of(index);
    write_vertices(index, tree.stems[index], rings, section.spokes, TubeWalk(tube, rings, options),
                   Collar(tree, plan, index, options.collar),
                   mesh.vertices.data() + tube.first_vertex);
    mesh.write_indices(
        [&](auto* indices) { write_triangles(tube, section, indices + tube.first_index); });
}

}  // namespace

void write_tubes(const Skeleton& tree, const BarkPlan& plan, const BarkOptions& options,
                 Mesh& old_bark, Mesh& twigs) {
    old_bark.resize(plan.totals[0].vertices, plan.totals[0].indices);
    twigs.resize(plan.totals[1].vertices, plan.totals[1].indices);
    for_each_chunk(tree.stems.size(), BarkPlan::kChunk / 2, [&](Chunk chunk) {
        Section lobed;
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            const StemPlan& tube = plan.stems[index];
            if (tube.ring_count == 0) continue;
            write_tube(tree, plan, options, index, section_of(tree.stems[index], tube.sides, lobed),
                       tube.is_twig ? twigs : old_bark);
        }
    });
}

std::vector<DrawCall> bark_calls(const Skeleton& tree, const BarkPlan& plan,
                                 const BarkOptions& options, const std::shared_ptr<Mesh>& old_bark,
                                 const std::shared_ptr<Mesh>& twigs) {
    write_tubes(tree, plan, options, *old_bark, *twigs);
    std::vector<DrawCall> calls{{{.surface = Surface::bark}, old_bark},
                                {{.surface = Surface::twigs}, twigs}};
    std::erase_if(calls, [](const DrawCall& call) { return call.triangle_count() == 0; });
    return calls;
}

}  // namespace tw
