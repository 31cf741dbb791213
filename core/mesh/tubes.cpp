#include "core/mesh/tubes.h"

#include <bit>

#include "core/base/jobs.h"
#include "core/base/trig.h"
#include "core/mesh/collar.h"
#include "core/mesh/tube_walk.h"

namespace tw {
namespace {

// One corner of a cross-section of unit radius, in the ring's own plane.
struct Spoke {
    Vec2 point;
    Vec2 normal;
    float fraction;  // Of the way around.
};

class Profile {
public:
    // The last spoke repeats the first, to the bit, so the seam cannot crack.
    std::span<const Spoke> of(const Stem& stem, int sides) {
        const bool lobed = stem.lobes > 0 && sides >= 4 * stem.lobes;
        const Vec3 wanted(sides, lobed ? stem.lobes : 0, lobed ? stem.lobe_depth : 0);
        if (wanted == made_) return spokes_;
        made_ = wanted;
        spokes_.resize(sides + 1);
        for (int i = 0; i <= sides; ++i) {
            const float angle = kTau * static_cast<float>(i % sides) / static_cast<float>(sides);
            const SinCos around = sin_cos(angle);
            const SinCos lobe = sin_cos(wanted.y * angle);
            const float radius = std::max(1 + wanted.z * lobe.sin, 0.05F);
            const Vec2 outward(around.cos, around.sin);
            const Vec2 normal =
                outward * radius - Vec2(-around.sin, around.cos) * (wanted.z * wanted.y * lobe.cos);
            spokes_[i] = {outward * radius, glm::normalize(normal),
                          static_cast<float>(i) / static_cast<float>(sides)};
        }
        return spokes_;
    }

private:
    Vec3 made_{0};
    std::vector<Spoke> spokes_;
};

// The normal's outward and forward parts, from the slope between a ring's neighbours.
Vec2 normal_slope(std::span<const Ring> rings, std::size_t index) {
    const Ring& before = rings[index == 0 ? 0 : index - 1];
    const Ring& after = rings[std::min(index + 1, rings.size() - 1)];
    const Vec2 slope(std::abs(glm::dot(after.position - before.position, rings[index].tangent)),
                     before.radius - after.radius);
    const float length = glm::length(slope);
    return length > 1e-12F ? slope / length : Vec2(1, 0);
}

// A ring's packed normals and tangents are linear in the spoke's normal, so all eight bytes of
// each can be made at once.
class Shading {
public:
    Shading(Vec3 x, Vec3 y, float outward, Vec3 forward)
        : by_x_{x.x * outward, x.y * outward, x.z * outward, 0, y.x, y.y, y.z, 0},
          by_y_{y.x * outward, y.y * outward, y.z * outward, 0, -x.x, -x.y, -x.z, 0},
          fixed_{forward.x, forward.y, forward.z, 1, 0, 0, 0, 1} {}

    std::array<PackedVector, 2> at(Vec2 normal) const {
        std::array<int, 8> wide{};
        // Unrolled, the loop would not be vectorised.
#pragma GCC unroll 1
        for (std::size_t i = 0; i < wide.size(); ++i)
            wide[i] = round_to_int(127 * (by_x_[i] * normal.x + by_y_[i] * normal.y + fixed_[i]));
        std::array<std::int8_t, 8> bytes{};
        std::ranges::copy(wide, bytes.begin());
        return std::bit_cast<std::array<PackedVector, 2>>(bytes);
    }

private:
    std::array<float, 8> by_x_;
    std::array<float, 8> by_y_;
    std::array<float, 8> fixed_;
};

void write_vertices(std::uint32_t index, const Stem& stem, std::span<const Ring> rings,
                    std::span<const Spoke> spokes, TubeWalk walk, Collar collar, Vertex* out) {
    const float half_side = spokes[1].fraction / 2;
    const float u_start = stem.level == 0 ? 0 : unit_field(stem.key, 1);
    for (std::size_t i = 0; i < rings.size(); ++i) {
        if (i > 0) walk.advance();
        const Ring& ring = rings[i];
        const bool is_point = i == 0 || i + 1 == rings.size();
        const Vec3 x = walk.side();
        const Vec3 y = glm::cross(ring.tangent, x);
        const Vec2 slope = normal_slope(rings, i);
        const Vec3 forward = ring.tangent * slope.y;
        const Anchor anchor = make_anchor(index, ring.arc / stem.span);
        const float u_span = walk.u_span(ring.radius);
        const float u_first = u_start + u_span * (is_point ? half_side - 0.5F : -0.5F);
        const bool collared = collar.reach(ring);
        const Shading shading(x, y, slope.x, forward);
        const float v = walk.v();
        for (const Spoke& spoke : spokes.first(spokes.size() - (is_point ? 1 : 0))) {
            const Vec3 position =
                ring.position + (x * spoke.point.x + y * spoke.point.y) * ring.radius;
            const auto [normal, tangent] = shading.at(spoke.normal);
            *out = {position, normal, tangent, {u_first + u_span * spoke.fraction, v}, anchor};
            if (collared) {
                const Vec2 round = glm::normalize(spoke.point);
                Vec3 bent = (x * spoke.normal.x + y * spoke.normal.y) * slope.x + forward;
                collar.blend((x * round.x + y * round.y) * slope.x + forward, out->position, bent);
                const Vec3 along = y * spoke.normal.x - x * spoke.normal.y;
                out->normal = pack(bent);
                out->tangent =
                    pack(normalize_or(along - bent * glm::dot(along, bent), ring.tangent));
            }
            ++out;
        }
    }
}

template <class Index>
void write_triangles(const StemPlan& plan, Index* out) {
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        *out++ = static_cast<Index>(a);
        *out++ = static_cast<Index>(b);
        *out++ = static_cast<Index>(c);
    };
    const std::uint32_t sides = plan.sides;
    std::uint32_t ring = plan.first_vertex + sides;
    for (std::uint32_t i = 0; i < sides; ++i) add(plan.first_vertex + i, ring + i + 1, ring + i);
    for (std::uint32_t band = 3; band < plan.ring_count; ++band, ring += sides + 1) {
        for (std::uint32_t i = ring; i < ring + sides; ++i) {
            add(i, i + 1, i + sides + 1);
            add(i + 1, i + sides + 2, i + sides + 1);
        }
    }
    for (std::uint32_t i = ring; i < ring + sides; ++i) add(i, i + 1, i + sides + 1);
}

}  // namespace

void write_tubes(const Skeleton& tree, const BarkPlan& plan, const BarkOptions& options,
                 Mesh& old_bark, Mesh& twigs) {
    old_bark.resize(plan.totals[0].vertices, plan.totals[0].indices);
    twigs.resize(plan.totals[1].vertices, plan.totals[1].indices);
    for_each_chunk(tree.stems.size(), BarkPlan::kChunk / 2, [&](Chunk chunk) {
        Profile profile;
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            const StemPlan& tube = plan.stems[index];
            if (tube.ring_count == 0) continue;
            const Stem& stem = tree.stems[index];
            const std::span<const Ring> rings = plan.rings_of(index);
            Mesh& mesh = tube.is_twig ? twigs : old_bark;
            write_vertices(index, stem, rings, profile.of(stem, tube.sides),
                           TubeWalk(tube, rings, options),
                           Collar(tree, plan, index, options.collar),
                           mesh.vertices.data() + tube.first_vertex);
            mesh.write_indices(
                [&](auto* indices) { write_triangles(tube, indices + tube.first_index); });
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
