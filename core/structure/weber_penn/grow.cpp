#include "core/structure/weber_penn/grow.h"

#include <cstring>

#include "core/base/jobs.h"
#include "core/base/lanes.h"
#include "core/base/trig.h"
#include "core/structure/weber_penn/forks.h"

namespace tw::weber_penn {
namespace {

// The growing end of a strand.
struct Tip {
    Segment next;
    float correction;  // Degrees a segment, which undo the tilt of earlier splits.
};

// `clone` is 0 for the original.
Tip diverged(const LevelRules& rules, Key key, const Fork& fork, int clone, Tip tip) {
    const Level& level = rules.level;
    const Key draws = derive(key, Draw::split, fork.segment);
    const float lean = declination(tip.next.frame);
    const float tilt =
        split_tilt(level.split_angle + level.split_angle_v * signed_field(draws, 0), lean);
    const auto ways = static_cast<float>(fork.clones + 1);
    tip.correction -= tilt / static_cast<float>(level.segments - 1 - fork.segment);
    tip.next.share /= ways;
    if (rules.tree.arbaro_mode && clone == 0) return tip;

    float swing = 0;
    if (is_base_split(rules, fork.segment)) {
        const float jitter = level.split_angle_v * signed_field(draws, 1);
        if (clone > 0) swing = static_cast<float>(clone) * 360 / ways + jitter;
    } else if (rules.tree.arbaro_mode || clone != 1) {
        swing = std::copysign(split_spread(lean, unit_field(draws, 1)), signed_field(draws, 2));
    }
    tip.next.frame = then_rotate_x(rotation_y(swing * kDegree) * tip.next.frame, tilt * kDegree);
    return tip;
}

struct Tips {
    Lanes<Segment> next;
    std::array<float, kLanes> corrections;
    std::array<Key, kLanes> keys;
    std::array<std::uint32_t, kLanes> slots;  // Where each strand's segment 0 would be.

    template <class Rotate>
    void rotate(Rotate rotated) {
        for_each_lane([&](std::size_t lane) {
            Segment segment = next[lane];
            segment.frame = rotated(segment.frame, lane);
            next.set(lane, segment);
        });
    }
};

void bend(const LevelRules& rules, int segment, Tips& tips) {
    const auto segments = static_cast<float>(rules.level.segments);
    const float curve = bend_before(rules.level, segment);
    tips.rotate([&](Quat frame, std::size_t lane) {
        return then_rotate_x(frame, (curve + tips.corrections[lane]) * kDegree);
    });
    if (const float wander = rules.level.curve_v / segments * kDegree; wander > 0) {
        tips.rotate([&](Quat frame, std::size_t lane) {
            const Key draws = derive(tips.keys[lane], Draw::wander, segment);
            return wandered(frame, wander, signed_field(draws, 0), signed_field(draws, 1));
        });
    }
    const float pull = rules.depth >= 2 ? rules.tree.attraction_up / segments : 0;
    if (pull != 0 && rules.tree.arbaro_mode) {
        tips.rotate([&](Quat frame, std::size_t) { return attract_as_arbaro(frame, pull); });
    } else if (pull != 0) {
        tips.rotate([&](Quat frame, std::size_t) { return attract(frame, pull); });
    }
    // It is all but of unit length, so one step of Newton's method will do.
    tips.rotate(
        [](Quat frame, std::size_t) { return frame * (1.5F - 0.5F * glm::dot(frame, frame)); });
}

// Adds one segment at a time to all of a brood's strands.
class Grower {
public:
    Grower(const LevelRules& rules, Brood& brood)
        : rules_(rules),
          brood_(brood),
          groups_(chunk_count(brood.strands.size(), kLanes)),
          tip_of_(brood.strands.size()) {}

    [[gnu::always_inline]] void grow() {
        for (const Family& family : brood_.families)
            add_tip(family.first_strand, {{Vec3(0), family.bud->frame, 1}, 0});
        std::ranges::sort(brood_.forks, {}, &Fork::segment);
        auto fork = brood_.forks.begin();
        for (int segment = 0; segment < rules_.level.segments; ++segment) {
            for (std::size_t first = 0; first < tip_count_; first += kLanes)
                extend(segment, groups_[first / kLanes], std::min(kLanes, tip_count_ - first));
            for (; fork != brood_.forks.end() && fork->segment == segment; ++fork) split(*fork);
        }
    }

private:
    void set_tip(std::size_t index, const Tip& tip) {
        groups_[index / kLanes].next.set(index % kLanes, tip.next);
        groups_[index / kLanes].corrections[index % kLanes] = tip.correction;
    }

    void add_tip(std::uint32_t strand, const Tip& tip) {
        const std::size_t index = tip_of_[strand] = tip_count_++;
        groups_[index / kLanes].keys[index % kLanes] = brood_.strands[strand].key;
        groups_[index / kLanes].slots[index % kLanes] = brood_.strands[strand].slot(0);
        set_tip(index, tip);
    }

    void extend(int segment, Tips& tips, std::size_t used) {
        if (segment > 0) bend(rules_, segment, tips);
        Lanes<Segment>::Rows grown;
        tips.next.store(grown);
        for (std::size_t lane = 0; lane < used; ++lane)
            std::memcpy(&brood_.segments[tips.slots[lane] + static_cast<std::uint32_t>(segment)],
                        grown[lane].data(), sizeof(Segment));
        for_each_lane([&](std::size_t lane) {
            Segment next = tips.next[lane];
            next.start += axis_z(next.frame);
            tips.next.set(lane, next);
        });
    }

    void split(const Fork& fork) {
        const std::size_t index = tip_of_[fork.strand];
        const Tips& tips = groups_[index / kLanes];
        const Tip tip{tips.next[index % kLanes], tips.corrections[index % kLanes]};
        for (int clone = 1; clone <= fork.clones; ++clone) {
            const std::uint32_t strand = fork.first_clone + clone - 1;
            add_tip(strand, diverged(rules_, brood_.strands[strand].key, fork, clone, tip));
        }
        set_tip(index, diverged(rules_, brood_.strands[fork.strand].key, fork, 0, tip));
    }

    const LevelRules& rules_;
    Brood& brood_;
    std::vector<Tips> groups_;
    Buffer<std::uint32_t> tip_of_;  // By strand.
    std::size_t tip_count_ = 0;
};

void grow_segments(const LevelRules& rules, Brood& brood) {
    Grower(rules, brood).grow();
}

float pruned_length(const LevelRules& rules, const Brood& brood, const Family& family) {
    const std::span<const Strand> strands = brood.strands_of(family);
    const std::span<const SegmentId> order(
        &brood.growth_order[strands[0].first_segment],
        strands.back().slot(rules.level.segments) - strands[0].first_segment);
    float length = family.length;
    while (length > 0.001F * rules.scale) {
        const float segment_length = length / static_cast<float>(rules.level.segments);
        const auto outside = std::ranges::find_if(order, [&](const SegmentId& id) {
            const Segment& segment = brood.segments[id.slot];
            return !inside_envelope(
                rules.tree, rules.scale,
                family.bud->position + (segment.start + axis_z(segment.frame)) * segment_length);
        });
        if (outside == order.end()) break;
        const float inside = static_cast<float>(outside->segment) * segment_length;
        length = std::min(std::max(inside, length / 2), length - family.length / 15);
    }
    return mix(family.length, length, rules.tree.prune_ratio);
}

float base_radius(const LevelRules& rules, const Bud& bud, float length) {
    const WeberPenn& tree = rules.tree;
    if (rules.depth > 0) {
        return std::min(branch_radius(tree, bud.parent_radius, length, bud.seat.parent_length),
                        bud.seat_radius);
    }
    if (tree.arbaro_mode) return length * tree.ratio;
    const float drawn =
        tree.trunk_scale + tree.trunk_scale_v * signed_uniform(bud.key, Draw::trunk_radius);
    return length * tree.ratio * std::max(drawn, 0.01F * tree.trunk_scale);
}

}  // namespace

void grow_brood(const LevelRules& rules, Brood& brood) {
    brood.segments.resize(brood.segment_count);
    vectorised<grow_segments>(rules, brood);
    std::size_t kept = 0;
    for (Family family : brood.families) {
        constexpr float kThinnestStem = 1e-6F;
        if (rules.prunes()) family.length = pruned_length(rules, brood, family);
        if (family.length <= kShortestStem) continue;
        family.radius = base_radius(rules, *family.bud, family.length);
        if (family.radius <= kThinnestStem) continue;
        family.first_stem = brood.stem_count;
        brood.stem_count += family.strand_count;
        brood.families[kept++] = family;
    }
    brood.families.resize(kept);
}

}  // namespace tw::weber_penn
