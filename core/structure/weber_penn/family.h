// The generator's working data. A family is one stem together with all of its clones.
#pragma once

#include <span>
#include <vector>

#include "core/structure/skeleton.h"
#include "core/structure/weber_penn/equations.h"

namespace tw::weber_penn {

// Saved trees depend on these numbers: add to the list, but never renumber it.
enum class Draw : std::uint8_t {
    scale = 1,
    trunk = 2,
    trunk_radius = 3,
    length = 4,
    wander = 5,
    split_phase = 6,
    split = 7,
    clone = 8,
    child_phase = 9,
    child = 10,
    leaf_phase = 11,
    leaf = 12,
    roughness = 13,
    seed = 14,
};

inline constexpr float kShortestStem = 1e-5F;

// What all the families of one level share.
struct LevelRules {
    const WeberPenn& tree;
    const Level& level;
    int depth;
    float scale;
    float stretch;  // ZScale, applied only to what is written to the skeleton.
    float helix_radius;
    std::vector<double> split_phases;

    bool bears_leaves() const { return depth == tree.level_count - 1; }
    bool prunes() const { return depth > 0 && tree.prune_ratio > 0; }
    Vec3 stretched(Vec3 point) const { return {point.x, point.y * stretch, point.z}; }
};

// A stem that is yet to grow.
struct Bud {
    Key key;
    Vec3 position;
    Quat frame;
    Seat seat;
    std::uint32_t parent;
    float parent_radius;  // At the parent's base.
    float seat_radius;    // The parent's, where this bud sits.
    int trunk_number = 0;
};

// Measured from the family's base in segment lengths, so that pruning is a mere change of scale.
struct Segment {
    Vec3 start;
    Quat frame;
    float share;  // Of the family's branching rate, which forks divide.
};

// The original stem or one clone. It has a segment for every index from `birth` on.
struct Strand {
    Key key;
    std::uint32_t parent;  // Within the brood.
    std::uint32_t first_segment;
    int birth;

    // A segment's place in the brood.
    std::uint32_t slot(int segment) const { return first_segment + segment - birth; }
};

// Where a strand puts out clones, which are neighbours in the brood.
struct Fork {
    int segment;  // At its end.
    std::uint32_t strand;
    std::uint32_t first_clone;
    int clones;
};

struct Family {
    const Bud* bud;
    std::uint32_t first_strand;
    std::uint32_t strand_count;
    float length;
    float radius;
    std::uint32_t first_stem;  // Among the strands that the brood keeps.
};

struct SegmentId {
    std::uint32_t slot;
    int segment;
};

// What one segment bears.
struct Row {
    int count;
    float bare;  // The fraction at its start that bears nothing.
};

// The families of one chunk of buds, with their storage.
struct Brood {
    Buffer<Family> families;
    Buffer<Strand> strands;
    Buffer<Fork> forks;
    Buffer<SegmentId> growth_order;  // The paper's, depth first. Only pruning needs it.
    Buffer<Segment> segments;
    Buffer<Row> rows;  // One for each segment.
    std::uint32_t segment_count = 0;
    std::uint32_t stem_count = 0;

    void clear() {
        families.clear();
        strands.clear();
        forks.clear();
        growth_order.clear();
        segment_count = 0;
        stem_count = 0;
    }
    std::span<const Strand> strands_of(const Family& family) const {
        return {strands.data() + family.first_strand, family.strand_count};
    }
    const Segment& segment(const Strand& strand, int index) const {
        return segments[strand.slot(index)];
    }
};

// The point at fraction `t` of a segment, in the segment's own frame and lengths.
inline Vec3 step_along(const LevelRules& rules, float t) {
    if (rules.helix_radius == 0) return {0, 0, t};
    const SinCos around = sin_cos(kTau * t);
    return {rules.helix_radius * (around.cos - 1), rules.helix_radius * around.sin, t};
}

// The same in the world, before stretching.
inline Vec3 point_on(const LevelRules& rules, const Family& family, const Segment& segment,
                     float t) {
    const Vec3 step =
        rules.helix_radius == 0 ? axis_z(segment.frame) * t : segment.frame * step_along(rules, t);
    const float segment_length = family.length / static_cast<float>(rules.level.segments);
    return family.bud->position + (segment.start + step) * segment_length;
}

// With taper and flare, but not lobes.
inline float radius_at(const LevelRules& rules, const Family& family, float z) {
    const float radius = rules.level.taper <= 1
                             ? family.radius * (1 - rules.level.taper * z)
                             : tapered_radius(rules.level.taper, family.radius, family.length, z);
    if (rules.depth > 0) return radius;
    return radius * flare_factor(rules.tree.flare, z) *
           (rules.tree.arbaro_mode ? rules.tree.trunk_scale : 1);
}

}  // namespace tw::weber_penn
