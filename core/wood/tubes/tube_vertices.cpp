#include "core/wood/tubes/tube_vertices.h"

#include <cstring>

#include "core/base/lanes.h"
#include "core/base/trig.h"
#include "core/wood/tubes/collar.h"
#include "core/wood/tubes/tube_walk.h"

namespace tw {
namespace {

// What holds for the whole of one tube.
struct Tube {
    std::uint32_t stem;
    int ring_count;
    int sides;
    float lobes;
    float lobe_depth;
    float per_span;
    float u_start;
};

// One corner of a cross-section of unit radius, in the ring's own plane.
struct Spoke {
    Vec2 outward;
    float reach;
    Vec2 normal;
    float fraction;  // Of the way around.
};

// The last repeats the first, to the bit, so the seam cannot crack.
Spoke spoke_of(const Tube& tube, int index) {
    const float fraction = static_cast<float>(index) / static_cast<float>(tube.sides);
    const float angle = index < tube.sides ? kTau * fraction : 0;
    const SinCos around = sin_cos(angle);
    const SinCos lobe = sin_cos(tube.lobes * angle);
    const float reach = std::max(1 + tube.lobe_depth * lobe.sin, 0.05F);
    Vec2 outward(around.cos, around.sin);
    const Vec2 normal =
        outward * reach - Vec2(-around.sin, around.cos) * (tube.lobe_depth * tube.lobes * lobe.cos);
    return {outward, reach, glm::normalize(normal), fraction};
}

// What the vertices of one ring have in common.
struct Hoop {
    Vec3 x;
    Vec3 y;
    Vec2 slope;  // The normal's outward and forward parts.
    float u_first;
    float u_span;
    Anchor anchor;
    int vertex_count;

    Vec3 in_plane(Vec2 way) const { return x * way.x + y * way.y; }
    Vec3 normal(Vec2 way, Vec3 tangent) const {
        return in_plane(way) * slope.x + tangent * slope.y;
    }
};

[[gnu::always_inline, gnu::flatten]] inline Hoop hoop_of(const Tube& tube, const TubeWalk& walk,
                                                         int index, const Ring& before,
                                                         const Ring& ring, const Ring& after) {
    const Vec2 slope(std::abs(glm::dot(after.position - before.position, ring.tangent)),
                     before.radius - after.radius);
    const float length = glm::length(slope);
    const float per_length = 1 / std::max(length, 1e-12F);
    const int points = index * (tube.ring_count - 1 - index) == 0 ? 1 : 0;
    const float u_span = walk.grain.span(ring.radius);
    const float half_side = 0.5F * static_cast<float>(points) / static_cast<float>(tube.sides);
    return {walk.side,
            glm::cross(ring.tangent, walk.side),
            {length > 1e-12F ? slope.x * per_length : 1, slope.y * per_length},
            tube.u_start + u_span * (half_side - 0.5F),
            u_span,
            make_anchor(tube.stem, ring.arc * tube.per_span),
            index < tube.ring_count ? tube.sides + 1 - points : 0};
}

// A Vertex, in 32-bit fields.
struct VertexFields {
    Vec3 position;
    std::uint32_t normal;
    std::uint32_t tangent;
    Vec2 uv;
    Anchor anchor;
};
static_assert(sizeof(VertexFields) == sizeof(Vertex) &&
              offsetof(VertexFields, uv) == offsetof(Vertex, uv) &&
              offsetof(VertexFields, normal) == offsetof(Vertex, normal));

class TubeWriter {
public:
    TubeWriter(const Skeleton& tree, const BarkPlan& plan, const BarkOptions& options,
               std::array<Vertex*, 2> meshes)
        : tree_(tree), plan_(plan), options_(options), meshes_(meshes) {}

    [[gnu::always_inline]] void write(std::span<const std::uint32_t> stems) {
        begin(stems);
        load_rings(0, rings_[0]);
        rings_[2] = rings_[0];
        for (int index = 0; index < most_rings_; ++index) {
            const Lanes<Ring>& before = rings_[(index + 2) % 3];
            const Lanes<Ring>& here = rings_[index % 3];
            Lanes<Ring>& after = rings_[(index + 1) % 3];
            load_rings(index + 1, after);

            for_each_lane([&](std::size_t lane) __attribute__((always_inline)) {
                TubeWalk walk = walks_[lane];
                walk.advance(before[lane], here[lane]);
                walks_.set(lane, walk);
                hoops_.set(lane, hoop_of(tubes_[lane], walk, index, before[lane], here[lane],
                                         after[lane]));
            });
            const bool blends = find_blends(index);
            for (int side = 0; side <= most_sides_; ++side) {
                blends ? shape_blended(here, spokes_[side]) : shape_plain(here, spokes_[side]);
                store(side);
            }
            for (std::size_t lane = 0; lane < used_; ++lane) {
                out_[lane] += hoops_[lane].vertex_count;
                if (index + 1 < tubes_[lane].ring_count) prefetch_ring(lane, tubes_[lane].sides);
            }
        }
    }

private:
    // Spare lanes repeat the last stem, and are never written out.
    void begin(std::span<const std::uint32_t> stems) {
        used_ = stems.size();
        most_rings_ = 0;
        most_sides_ = 0;
        collared_ = 0;
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const std::uint32_t index = stems[std::min(lane, used_ - 1)];
            const Stem& stem = tree_.stems[index];
            const StemPlan& tube = plan_.stems[index];
            const bool adds_sides_for_lobes = stem.lobes > 0 && tube.sides >= 4 * stem.lobes;
            lines_[lane] = plan_.rings_of(index);
            out_[lane] = meshes_[tube.mesh()] + tube.first_vertex;
            prefetch_ring(lane, tube.sides);
            tubes_.set(lane,
                       {index, static_cast<int>(tube.ring_count), tube.sides,
                        static_cast<float>(stem.lobes), adds_sides_for_lobes ? stem.lobe_depth : 0,
                        1 / stem.span, stem.level == 0 ? 0 : unit_field(stem.key, 1)});
            walks_.set(lane, start_walk(stem, tube, lines_[lane], options_.layout));
            if (lane < used_ && tube.collar_end >= 0)
                collars_[collared_++] = {lane, Collar(tree_, plan_, index)};
            most_rings_ = std::max(most_rings_, static_cast<int>(tube.ring_count));
            most_sides_ = std::max<int>(most_sides_, tube.sides);
        }
        spokes_.resize(std::max<std::size_t>(spokes_.size(), most_sides_ + 1));
        for (int side = 0; side <= most_sides_; ++side) {
            Lanes<Spoke>& spokes = spokes_[side];
            for_each_lane(
                [&](std::size_t lane) { spokes.set(lane, spoke_of(tubes_[lane], side)); });
        }
    }

    void prefetch_ring(std::size_t lane, int sides) const {
        for (int side = 0; side <= sides; side += 2) prefetch(out_[lane] + side);
    }

    void load_rings(std::size_t index, Lanes<Ring>& into) const {
        Lanes<Ring>::Rows rows;
        for (std::size_t lane = 0; lane < kLanes; ++lane)
            std::memcpy(rows[lane].data(), &lines_[lane][std::min(index, lines_[lane].size() - 1)],
                        sizeof(Ring));
        into.load(rows);
    }

    // A collar starts after the closing point, and is dropped once it is past.
    bool find_blends(std::size_t index) {
        if (index == 0) return false;
        for (std::size_t i = 0; i < collared_;) {
            auto& [lane, collar] = collars_[i];
            if (collar.reaches(lines_[lane][index])) {
                blends_.set(lane, collar.blend_at(lines_[lane][index]));
                ++i;
            } else {
                blends_.set(lane, {});
                collars_[i] = collars_[--collared_];
            }
        }
        return collared_ > 0;
    }

    TubePoint point_at(const Ring& ring, const Spoke& spoke, std::size_t lane) const {
        const Hoop hoop = hoops_[lane];
        return {ring.position + hoop.in_plane(spoke.outward) * (spoke.reach * ring.radius),
                hoop.normal(spoke.normal, ring.tangent),
                hoop.in_plane({-spoke.normal.y, spoke.normal.x})};
    }

    void set_vertex(const TubePoint& point, const Spoke& spoke, std::size_t lane) {
        const Hoop hoop = hoops_[lane];
        vertices_.set(lane, {point.position,
                             packed_bits(point.normal),
                             packed_bits(point.tangent),
                             {hoop.u_first + hoop.u_span * spoke.fraction, walks_[lane].v},
                             hoop.anchor});
    }

    void shape_plain(const Lanes<Ring>& rings, const Lanes<Spoke>& spokes) {
        for_each_lane([&](std::size_t lane) {
            set_vertex(point_at(rings[lane], spokes[lane], lane), spokes[lane], lane);
        });
    }

    void shape_blended(const Lanes<Ring>& rings, const Lanes<Spoke>& spokes) {
        const float swell = options_.collar;
        for_each_lane([&](std::size_t lane) {
            const Vec3 outward = hoops_[lane].normal(spokes[lane].outward, rings[lane].tangent);
            set_vertex(blends_[lane].bent(point_at(rings[lane], spokes[lane], lane), outward,
                                          rings[lane].radius, swell),
                       spokes[lane], lane);
        });
    }

    void store(int side) {
        vertices_.store(rows_);
        for (std::size_t lane = 0; lane < used_; ++lane) {
            if (side < hoops_[lane].vertex_count)
                std::memcpy(&out_[lane][side], rows_[lane].data(), sizeof(Vertex));
        }
    }

    Lanes<Tube> tubes_;
    Lanes<TubeWalk> walks_;
    std::array<Lanes<Ring>, 3> rings_;  // This ring and its neighbours, in rotation.
    Lanes<Hoop> hoops_;
    Lanes<Blend> blends_{};

    Lanes<VertexFields> vertices_;
    Lanes<VertexFields>::Rows rows_;
    std::vector<Lanes<Spoke>> spokes_;
    std::array<std::span<const Ring>, kLanes> lines_;
    std::array<Vertex*, kLanes> out_{};
    std::array<std::pair<std::size_t, Collar>, kLanes> collars_;  // Each with its lane.
    std::size_t collared_ = 0;
    std::size_t used_ = 0;
    int most_rings_ = 0;
    int most_sides_ = 0;

    const Skeleton& tree_;
    const BarkPlan& plan_;
    const BarkOptions& options_;
    std::array<Vertex*, 2> meshes_;
};

void write_in_lanes(TubeWriter& writer, std::span<const std::uint32_t> stems) {
    writer.write(stems);
}

}  // namespace

void write_tube_vertices(const Skeleton& tree, const BarkPlan& plan, const BarkOptions& options,
                         std::span<const std::uint32_t> stems, std::array<Vertex*, 2> meshes) {
    TubeWriter writer(tree, plan, options, meshes);
    for (std::size_t first = 0; first < stems.size(); first += kLanes)
        vectorised<write_in_lanes>(writer,
                                   stems.subspan(first, std::min(kLanes, stems.size() - first)));
}

}  // namespace tw
