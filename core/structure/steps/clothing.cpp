#include "core/structure/steps/clothing.h"

namespace tw {
namespace {

// Saved trees depend on these numbers. They are apart from any generator's.
enum class ClothingDraw : std::uint8_t { seed = 224, round = 225 };

// One of the limbs that are about this long. kNoStem if none bears anything.
std::uint32_t model_limb(const Donor& species, float length, Key draws) {
    constexpr float kChance = 0.35F;
    constexpr float kLeavesOnly = 0.5F;
    std::pair<float, std::uint32_t> best{kHuge, kNoStem};
    for (std::uint32_t index = 0; index < species.tree().stems.size(); ++index) {
        const Stem& stem = species.tree().stems[index];
        const std::size_t branches = species.branches_of(index).size();
        if (stem.parent == kNoStem || stem.is_fork ||
            (branches == 0 && species.leaves_of(index).empty()))
            continue;
        const float misfit = std::abs(std::log((stem.length + 1e-6F) / length));
        best = std::min(best, {misfit + kChance * unit_field(derive(stem.key ^ draws, 0), 0) +
                                   kLeavesOnly * 3 / static_cast<float>(branches + 3),
                               index});
    }
    return best.second;
}

// Moves all that one of the species' stems bears onto the drawn one.
class Clother {
public:
    Clother(const DrawnStem& drawn, std::uint32_t stem, const Donor& species, std::uint32_t model,
            Skeleton& tree)
        : drawn_(drawn),
          stem_(stem),
          species_(species),
          model_(model),
          tree_(tree),
          from_(species.tree().nodes_of(species.tree().stems[model])),
          first_arc_(0.8F * from_.back().arc) {
        for (const std::uint32_t branch : species.branches_of(model))
            first_arc_ = std::min(first_arc_, species.tree().stems[branch].attachment);
        if (!species.leaves_of(model).empty()) first_arc_ = 0;
    }

    // `share` of them are taken, at this scale, and turned about the stem by `roll`.
    void run(Key key, float share, float scale, float roll) {
        const Skeleton& source = species_.tree();
        for (const std::uint32_t branch : species_.branches_of(model_)) {
            const Key draws = derive(key ^ source.stems[branch].key, 0);
            if (unit_field(draws, 0) >= share) continue;
            const auto [arc, turn] = seat_for(source.stems[branch].attachment, roll, draws);
            species_.graft(branch, {draws, stem_, arc, turn, scale}, tree_);
        }
        for (const std::uint32_t index : species_.leaves_of(model_)) {
            const Placement& leaf = source.leaves[index];
            const Key draws = derive(key, 1, leaf.random_bits);
            if (unit_field(draws, 0) >= share) continue;
            const auto [arc, turn] =
                seat_for(anchor_fraction(leaf.anchor) * source.stems[model_].span, roll, draws);
            const Stem& own = tree_.stems[stem_];
            tree_.leaves.push_back({node_at(tree_.nodes_of(own), arc).position, leaf.size,
                                    pack(turn * unpack(leaf.orientation)),
                                    make_anchor(stem_, arc / own.span),
                                    static_cast<std::uint32_t>(derive(draws, 0))});
        }
    }

private:
    std::pair<float, Quat> seat_for(float model_arc, float roll, Key draws) const {
        const std::span<const Node> onto = tree_.nodes_of(tree_.stems[stem_]);
        const float along =
            (model_arc - first_arc_) / std::max(from_.back().arc - first_arc_, 1e-6F);
        // What stands at the very tip, such as a fan, stays there.
        const float arc =
            onto.back().arc *
            mix(drawn_.bare, 1.F,
                saturate(along > 0.999F ? 1 : along + 0.04F * signed_field(draws, 1)));
        const Vec3 was = direction_at(from_, model_arc);
        const Vec3 now = direction_at(onto, arc);
        if (drawn_.kind == DrawnKind::trunk)
            return {arc,
                    Quat(kUp, normalize_or(now + 1.5F * kUp, kUp)) * glm::angleAxis(roll, kUp)};
        // Only an upright limb has no upper side to keep.
        return {arc, glm::angleAxis(roll * square(square(now.y)), now) * upright_turn(was, now)};
    }

    const DrawnStem& drawn_;
    std::uint32_t stem_;
    const Donor& species_;
    std::uint32_t model_;
    Skeleton& tree_;
    std::span<const Node> from_;
    float first_arc_;  // At which the model bears anything.
};

}  // namespace

void clothe(const DrawnStem& drawn, std::uint32_t stem, const Donor& species, int seed,
            Skeleton& tree) {
    constexpr float kLargest = 1.3F;
    constexpr int kMostRounds = 60;
    const float length = tree.stems[stem].length;
    const float size = length * drawn.reach;
    // Each round takes the branches of another model, until the stem has its share.
    float left = drawn.branches;
    for (int round = 0; left > 0 && round < kMostRounds; ++round) {
        const Key key =
            derive(derive(drawn.key, ClothingDraw::seed, seed), ClothingDraw::round, round);
        const std::uint32_t limb =
            drawn.kind == DrawnKind::trunk ? kNoStem : model_limb(species, size, key);
        const std::uint32_t model = limb == kNoStem ? 0 : limb;
        const float own = std::max(species.tree().stems[model].length, 1e-6F);
        const float scale = std::min(size / own, kLargest * std::max(drawn.reach, 1.F));
        const float gives =
            limb == kNoStem ? 1 : std::min(own * std::max(scale, std::sqrt(scale)) / length, 1.F);
        Clother(drawn, stem, species, model, tree)
            .run(key, left / gives, scale,
                 kGoldenAngle * static_cast<float>(round) + kTau * unit_field(drawn.key, 0));
        left -= gives;
    }
}

}  // namespace tw
