#include "core/structure/weber_penn/forks.h"

#include "core/base/limits.h"

namespace tw::weber_penn {
namespace {

int clones_after(const LevelRules& rules, int segment, Diffuser& splits) {
    if (segment == rules.level.segments - 1) return 0;
    return is_base_split(rules, segment) ? rules.tree.base_splits : splits.next(rules.level.splits);
}

struct FamilySize {
    std::size_t strands = 0;
    std::size_t segments = 0;
};

// Splits as a Forker does, counting only. Stops soon after passing a limit.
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

class Forker {
public:
    Forker(const LevelRules& rules, const Bud& bud, Brood& brood) : rules_(rules), brood_(brood) {
        const std::uint32_t original = add_strand(bud.key, 0, 0);
        if (rules.level.splits == 0 && !is_base_split(rules, 0) && !rules.prunes()) return;
        // Trunks pass their rounding error on in order, as in the paper.
        const std::size_t phase =
            rules.depth == 0 ? bud.trunk_number : derive(bud.key, Draw::split_phase);
        splits_.error = rules.split_phases[phase % rules.split_phases.size()];
        follow(original);
    }

private:
    std::uint32_t add_strand(Key key, std::uint32_t parent, int birth) {
        brood_.strands.push_back({key, parent, brood_.segment_count, birth});
        brood_.segment_count += rules_.level.segments - birth;
        return brood_.strands.size() - 1;
    }

    void follow(std::uint32_t index) {
        const Strand strand = brood_.strands[index];
        for (int segment = strand.birth; segment < rules_.level.segments; ++segment) {
            if (rules_.prunes()) brood_.growth_order.push_back({strand.slot(segment), segment});
            const int clones = clones_after(rules_, segment, splits_);
            if (clones == 0) continue;
            // Sister clones are neighbours in the skeleton, so that the mesher can blend them.
            const auto first = static_cast<std::uint32_t>(brood_.strands.size());
            brood_.forks.push_back({segment, index, first, clones});
            const Key sisters = derive(strand.key, Draw::clone, segment);
            for (int clone = 1; clone <= clones; ++clone)
                add_strand(derive(sisters, Draw::clone, clone), index, segment + 1);
            for (int clone = 0; clone < clones; ++clone) follow(first + clone);
        }
    }

    const LevelRules& rules_;
    Brood& brood_;
    Diffuser splits_;
};

}  // namespace

bool is_base_split(const LevelRules& rules, int segment) {
    return rules.depth == 0 && segment == 0 && rules.tree.base_splits > 0;
}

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

[[gnu::flatten]] std::size_t plan_family(const LevelRules& rules, const Bud& bud, Brood& brood) {
    const float length = stem_length(rules.tree, rules.scale, rules.depth, bud.seat);
    if (length <= kShortestStem) return 0;
    const auto strands = static_cast<std::uint32_t>(brood.strands.size());
    const std::uint32_t segments = brood.segment_count;
    const Forker forked(rules, bud, brood);
    brood.families.push_back(
        {&bud, strands, static_cast<std::uint32_t>(brood.strands.size() - strands), length});
    return brood.segment_count - segments;
}

}  // namespace tw::weber_penn
