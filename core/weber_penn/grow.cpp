#include "core/weber_penn/grow.h"

#include "core/base/limits.h"

namespace tw::weber_penn {
namespace {

constexpr float kShortestStem = 1e-5F;
constexpr float kThinnestStem = 1e-6F;

bool is_base_split(const LevelRules& rules, int segment) {
    return rules.depth == 0 && segment == 0 && rules.tree.base_splits > 0;
}

int clones_after(const LevelRules& rules, int segment, Diffuser& splits) {
    if (segment == rules.level.segments - 1) return 0;
    return is_base_split(rules, segment) ? rules.tree.base_splits : splits.next(rules.level.splits);
}

struct FamilySize {
    std::size_t strands = 0;
    std::size_t segments = 0;
};

// Splits as a Grower does, counting only. Stops soon after passing a limit.
void count_strand(const LevelRules& rules, int birth, Diffuser& splits, FamilySize& size) {
    ++size.strands;
    size.segments += rules.level.segments - birth;
    if (size.strands > kStemLimit.most || size.segments > kNodeLimit.most) return;
    for (int segment = birth; segment < rules.level.segments; ++segment) {
        for (int left = clones_after(rules, segment, splits); left > 0; --left) {
            count_strand(rules, segment + 1, splits, size);
        }
    }
}

// The growing end of a strand.
struct Tip {
    Vec3 position;
    Quat frame;
    float correction;  // Degrees a segment, which undo the tilt of earlier splits.
    float share;
};

class Grower {
public:
    Grower(const LevelRules& rules, const Bud& bud, Brood& brood)
        : rules_(rules), level_(rules.level), brood_(brood), first_strand_(brood.strands.size()) {
        brood.ends.clear();
        // Trunks pass their rounding error on in order, as in the paper.
        const std::size_t phase =
            rules.depth == 0 ? bud.trunk_number : derive(bud.key, Draw::split_phase);
        splits_.error = rules.split_phases[phase % rules.split_phases.size()];
        grow(add_strand(bud.key, 0, 0), {Vec3(0), bud.frame, 0, 1});
    }

private:
    std::size_t add_strand(Key key, std::size_t parent, int birth) {
        brood_.strands.push_back({key, static_cast<std::uint32_t>(parent),
                                  static_cast<std::uint32_t>(brood_.segments.size()), birth});
        brood_.segments.resize(brood_.segments.size() + level_.segments - birth);
        return brood_.strands.size() - 1 - first_strand_;
    }

    void grow(std::size_t index, Tip tip) {
        const Strand strand = brood_.strands[first_strand_ + index];
        for (int segment = strand.birth; segment < level_.segments; ++segment) {
            if (segment > 0) tip.frame = bent(strand.key, segment, tip);
            brood_.segments[strand.first_segment + segment - strand.birth] = {tip.position,
                                                                              tip.frame, tip.share};
            tip.position += axis_z(tip.frame);
            if (rules_.tree.prune_ratio > 0) brood_.ends.push_back({tip.position, segment});
            const int clones = clones_after(rules_, segment, splits_);
            if (clones > 0) tip = split(index, segment, clones, tip);
        }
    }

    [[gnu::flatten]] Quat bent(Key key, int segment, const Tip& tip) const {
        Quat frame =
            then_turn_x(tip.frame, (bend_before(level_, segment) + tip.correction) * kDegree);
        if (level_.curve_v > 0) {
            const Key draws = derive(key, Draw::wander, segment);
            const SinCos axis = sin_cos(kPi * signed_field(draws, 0));
            const float angle =
                signed_field(draws, 1) * level_.curve_v / static_cast<float>(level_.segments);
            frame *= turn_about({axis.cos, axis.sin, 0}, angle * kDegree);
        }
        if (rules_.depth >= 2 && rules_.tree.attraction_up != 0) {
            frame = attract(rules_.tree, level_.segments, frame);
        }
        // It is all but of unit length, so one step of Newton's method will do.
        return frame * (1.5F - 0.5F * glm::dot(frame, frame));
    }

    // Grows the clones to their ends, and returns the original's tip.
    Tip split(std::size_t index, int segment, int clones, const Tip& tip) {
        const Key key = brood_.strands[first_strand_ + index].key;
        const auto clone_key = [&](int clone) {
            return derive(derive(key, Draw::clone, segment), Draw::clone, clone);
        };
        // Sister clones are neighbours in the skeleton, so that the mesher can blend them.
        const std::size_t first = brood_.strands.size() - first_strand_;
        for (int clone = 1; clone <= clones; ++clone)
            add_strand(clone_key(clone), index, segment + 1);
        for (int clone = 1; clone <= clones; ++clone) {
            grow(first + clone - 1, diverged(clone_key(clone), segment, clone, clones, tip));
        }
        return diverged(key, segment, 0, clones, tip);
    }

    // `clone` is 0 for the original.
    Tip diverged(Key key, int segment, int clone, int clones, Tip tip) const {
        const Key draws = derive(key, Draw::split, segment);
        const float lean = declination(tip.frame);
        const float tilt =
            split_tilt(level_.split_angle + level_.split_angle_v * signed_field(draws, 0), lean);
        const auto ways = static_cast<float>(clones + 1);
        tip.correction -= tilt / static_cast<float>(level_.segments - 1 - segment);
        tip.share /= ways;
        if (rules_.tree.arbaro_mode && clone == 0) return tip;

        float swing = 0;
        if (is_base_split(rules_, segment)) {
            const float jitter = level_.split_angle_v * signed_field(draws, 1);
            if (clone > 0) swing = static_cast<float>(clone) * 360 / ways + jitter;
        } else if (rules_.tree.arbaro_mode || clone != 1) {
            swing = std::copysign(split_spread(lean, unit_field(draws, 1)), signed_field(draws, 2));
        }
        tip.frame = turn_y(swing * kDegree) * tip.frame * turn_x(tilt * kDegree);
        return tip;
    }

    const LevelRules& rules_;
    const Level& level_;
    Brood& brood_;
    std::size_t first_strand_;
    Diffuser splits_;
};

float pruned_length(const LevelRules& rules, const Bud& bud, std::span<const SegmentEnd> ends,
                    float full) {
    float length = full;
    while (length > 0.001F * rules.scale) {
        const float segment_length = length / static_cast<float>(rules.level.segments);
        const auto outside = std::ranges::find_if(ends, [&](const SegmentEnd& end) {
            return !inside_envelope(rules.tree, rules.scale,
                                    bud.position + end.position * segment_length);
        });
        if (outside == ends.end()) break;
        const float inside = static_cast<float>(outside->segment) * segment_length;
        length = std::min(std::max(inside, length / 2), length - full / 15);
    }
    return mix(full, length, rules.tree.prune_ratio);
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

// Departs from the paper, whose one rounding error runs through the whole tree. Each family starts
// from one of the errors that a run of families passes on, which keeps the mean number of forks;
// a uniformly random start does not, because clones feed back into the count.
Result<LevelRules> level_rules(const WeberPenn& tree, int depth, float scale, float stretch) {
    constexpr std::size_t kPhases = 64;
    const Level& level = tree.level(depth);
    LevelRules rules{tree, level, depth, scale, stretch, helix_radius(level), {}};
    Diffuser splits;
    for (std::size_t segments = 0;
         rules.split_phases.size() < kPhases && segments < kStemLimit.most;) {
        rules.split_phases.push_back(splits.error);
        FamilySize size;
        count_strand(rules, 0, splits, size);
        if (Result<> fits = check_limit(kStemLimit, size.strands); !fits) return fits.error();
        if (Result<> fits = check_limit(kNodeLimit, size.segments); !fits) return fits.error();
        segments += size.segments;
    }
    return rules;
}

std::size_t grow_family(const LevelRules& rules, const Bud& bud, Brood& brood) {
    float length = stem_length(rules.tree, rules.scale, rules.depth, bud.seat);
    if (length <= kShortestStem) return 0;
    const std::size_t strands = brood.strands.size();
    const std::size_t segments = brood.segments.size();
    const Grower grown(rules, bud, brood);
    const std::size_t added = brood.segments.size() - segments;
    if (rules.depth > 0 && rules.tree.prune_ratio > 0) {
        length = pruned_length(rules, bud, brood.ends, length);
    }
    const float radius = length > kShortestStem ? base_radius(rules, bud, length) : 0;
    if (radius <= kThinnestStem) {
        brood.strands.resize(strands);
        brood.segments.resize(segments);
        return added;
    }
    brood.families.push_back({&bud, static_cast<std::uint32_t>(strands),
                              static_cast<std::uint32_t>(brood.strands.size() - strands), length,
                              radius});
    return added;
}

}  // namespace tw::weber_penn
