#include "core/structure/vigour/cuts.h"

#include "core/structure/environment/brush_cover.h"
#include "core/structure/vigour/allocation.h"
#include "core/structure/vigour/buds.h"

namespace tw::vigour {
namespace {

constexpr std::uint8_t kFlushesOfStub = 4;  // For which a stub waits for its buds.
constexpr float kLeastLostOfStub = 3;       // A lesser one is only a clipped twig.

// Marks the wood that goes, and then takes it all out at once.
class Saw {
public:
    explicit Saw(Stand& stand)
        : stand_(stand), is_gone_(stand.wood.size()), lost_(stand.wood.size(), -1) {
        stand.weigh();
    }

    bool has_taken(std::uint32_t index) {
        const std::uint32_t parent = stand_.wood[index].parent;
        if (parent != kNoJoint && (is_gone_[parent] != 0 || lost_[parent] >= 0))
            is_gone_[index] = 1;
        return is_gone_[index] != 0;
    }
    // It keeps this share of one internode.
    void shorten(std::uint32_t index, float share) {
        constexpr float kShortestStub = 0.1F;
        Internode& node = stand_.wood[index];
        const Vec3 taken = stand_.run_of(node) * (1 - std::max(share, kShortestStub));
        node.tip -= taken;
        lost_[index] = std::max(stand_.loads[index].length - glm::length(stand_.run_of(node)), 0.F);
    }
    // At its collar. Nothing grows from there.
    void remove(std::uint32_t index) { is_gone_[index] = 1; }

    void finish() {
        std::vector<std::pair<Key, float>> stubs;
        for (std::uint32_t index = 0; index < lost_.size(); ++index) {
            if (has_taken(index) || lost_[index] < 0) continue;
            Internode& node = stand_.wood[index];
            node.cuts = static_cast<std::uint8_t>(std::min(node.cuts + 1, 250));
            node.grace = lost_[index] > kLeastLostOfStub ? kFlushesOfStub : 0;
            stubs.emplace_back(node.key, lost_[index]);
        }
        for (Bud& bud : stand_.buds) bud.is_dead = bud.is_dead || lost_[bud.node] >= 0;
        remove_wood(stand_, is_gone_, 1);
        auto stub = stubs.begin();
        for (std::uint32_t index = 0; index < stand_.wood.size() && stub != stubs.end(); ++index) {
            if (stand_.wood[index].key == stub->first) add_regrowth(stand_, index, stub++->second);
        }
    }

private:
    Stand& stand_;
    std::vector<std::uint8_t> is_gone_;
    std::vector<float> lost_;  // Below 0 where there is no cut.
};

std::uint32_t find_wood(const Stand& stand, Key key) {
    const auto found = std::ranges::find(stand.wood, key, &Internode::key);
    return found == stand.wood.end() ? kNoJoint
                                     : static_cast<std::uint32_t>(found - stand.wood.begin());
}

// A stem runs on into whichever child has borne the most wood, as that is the thickest.
std::vector<std::uint32_t> stem_from(const Stand& stand, std::uint32_t first) {
    const auto borne = [&](std::uint32_t index) {
        return stand.loads[index].length + stand.loads[index].lost;
    };
    std::vector<std::uint32_t> next(stand.wood.size(), kNoJoint);
    for (std::uint32_t index = first + 1; index < next.size(); ++index) {
        const std::uint32_t parent = stand.wood[index].parent;
        if (parent != kNoJoint && stand.wood[parent].cuts == 0 &&
            (next[parent] == kNoJoint || borne(index) > borne(next[parent])))
            next[parent] = index;
    }
    std::vector<std::uint32_t> stem;
    for (std::uint32_t index = first; index != kNoJoint; index = next[index]) stem.push_back(index);
    return stem;
}

// Returns the internode that it ended in.
std::uint32_t cut_stem(Stand& stand, Saw& saw, std::uint32_t first, float keep) {
    const std::vector<std::uint32_t> stem = stem_from(stand, first);
    const auto length_of = [&](std::uint32_t index) {
        return glm::length(stand.run_of(stand.wood[index]));
    };
    float left = 0;
    for (const std::uint32_t index : stem) left += keep * length_of(index);
    std::size_t place = 0;
    for (; place + 1 < stem.size() && left > length_of(stem[place]); ++place)
        left -= length_of(stem[place]);
    saw.shorten(stem[place], saturate(left / length_of(stem[place])));
    return stem[place];
}

// False if the tree has no such stem.
bool cut_by_edit(Stand& stand, Saw& saw, const StemEdit& edit, std::optional<Key>& head) {
    constexpr float kMostOfBeheaded = 0.5F;  // Of its tree's wood.
    std::uint32_t index = find_wood(stand, head.value_or(edit.stem));
    if (index == kNoJoint) return head.has_value();
    if (head) {
        saw.shorten(index, 1);
    } else if (edit.keep == 0 && stand.wood[index].order > 0) {
        saw.remove(index);
        head = edit.stem;
        return true;
    } else {
        index = cut_stem(stand, saw, index, edit.keep);
    }
    Internode& node = stand.wood[index];
    node.is_knuckle = edit.when.every > 0;
    head = node.key;
    const auto foot =
        std::ranges::find(stand.wood, node.trunk, &Internode::trunk) - stand.wood.begin();
    if (stand.loads[index].length > kMostOfBeheaded * stand.loads[foot].length)
        stand.trunks[node.trunk].is_managed = true;
    return true;
}

// A limb that only passes under the brush is spared.
void cut_under(Stand& stand, Saw& saw, const Stroke& stroke) {
    constexpr float kMostLoad = 40;  // In the brush's radii.
    const BrushCover cover(stroke);
    const float metres = stand.conditions.metres();
    for (std::uint32_t index = 0; index < stand.wood.size(); ++index) {
        if (!saw.has_taken(index) && stand.wood[index].order > 0 &&
            stand.loads[index].length * metres < kMostLoad * stroke.radius &&
            cover.at(stand.wood[index].tip * metres) > 0)
            saw.shorten(index, 0.5F);
    }
}

// For each internode, the share of it that is within the shears, if it leaves them. Otherwise 1,
// or 0 for a branch that never comes into them.
std::vector<float> shares_within(const Stand& stand, const Body& shears) {
    std::vector<float> distances(stand.wood.size());
    std::vector<float> shares(stand.wood.size(), 1);
    for (std::size_t index = 0; index < shares.size(); ++index) {
        const Internode& node = stand.wood[index];
        const float distance = distances[index] =
            shears.distance(node.tip * stand.conditions.metres());
        if (node.parent == kNoJoint || distance <= 0) continue;
        const float before = distances[node.parent];
        shares[index] = before <= 0      ? std::max(before / (before - distance), 1e-3F)
                        : node.order > 0 ? 0
                                         : 1;
    }
    return shares;
}

void clip(Stand& stand, Saw& saw, const Body& shears) {
    constexpr float kMostYearsOfHedge = 3;
    const float every = shears.shape().when.every;
    const std::vector<float> shares = shares_within(stand, shears);
    for (std::uint32_t index = 0; index < shares.size(); ++index) {
        if (saw.has_taken(index) || shares[index] == 1) continue;
        shares[index] == 0 ? saw.remove(index) : saw.shorten(index, shares[index]);
        Trunk& trunk = stand.trunks[stand.wood[index].trunk];
        trunk.is_managed = true;
        if (every > 0 && every <= kMostYearsOfHedge)
            trunk.clipped_until = stand.end + kMostYearsOfHedge;
    }
}

// A tree's first cut makes a knuckle of each main limb where that leaves the shears.
void choose_knuckles(Stand& stand, const std::vector<float>& shares) {
    constexpr float kLeastShare = 0.04F;  // Of what the largest carries.
    constexpr std::size_t kMostKnuckles = 9;
    for (std::size_t trunk = 0; trunk < stand.trunks.size(); ++trunk) {
        std::vector<std::pair<float, std::uint32_t>> limbs;
        std::vector<bool> is_outside(shares.size());
        bool has_knuckle = false;
        for (std::uint32_t index = 0; index < shares.size(); ++index) {
            const Internode& node = stand.wood[index];
            if (node.trunk != trunk || node.parent == kNoJoint) continue;
            has_knuckle = has_knuckle || node.is_knuckle;
            is_outside[index] = is_outside[node.parent] || shares[index] < 1;
            if (is_outside[index] && !is_outside[node.parent] && shares[index] > 0)
                limbs.emplace_back(stand.loads[index].length, index);
        }
        std::ranges::sort(limbs, std::greater());
        for (std::size_t rank = 0; rank < std::min(limbs.size(), kMostKnuckles) && !has_knuckle;
             ++rank)
            stand.wood[limbs[rank].second].is_knuckle =
                limbs[rank].first >= kLeastShare * limbs[0].first;
    }
}

void pollard(Stand& stand, Saw& saw, const Body& shears) {
    const std::vector<float> shares = shares_within(stand, shears);
    choose_knuckles(stand, shares);
    std::vector<bool> leads_to_knuckle(shares.size());
    std::vector<bool> is_pollard(stand.trunks.size());
    for (std::size_t index = shares.size(); index-- > 0;) {
        const Internode& node = stand.wood[index];
        if (!node.is_knuckle && !leads_to_knuckle[index]) continue;
        leads_to_knuckle[index] = is_pollard[node.trunk] = stand.trunks[node.trunk].is_managed =
            true;
        if (node.parent != kNoJoint) leads_to_knuckle[node.parent] = true;
    }
    for (std::uint32_t index = 0; index < shares.size(); ++index) {
        const Internode& node = stand.wood[index];
        if (!is_pollard[node.trunk]) continue;
        if (!leads_to_knuckle[index]) saw.remove(index);
        if (node.is_knuckle) saw.shorten(index, node.cuts == 0 ? shares[index] : 1);
    }
    for (Bud& bud : stand.buds) bud.is_dead = bud.is_dead || is_pollard[stand.wood[bud.node].trunk];
}

}  // namespace

Cuts::Cuts(const Conditions& conditions) {
    for (std::size_t item = 0; item < conditions.edits.size(); ++item)
        cuts_.push_back({Tool::edit, item, conditions.edits[item].when});
    for (std::size_t item = 0; item < conditions.strokes.size(); ++item)
        cuts_.push_back({Tool::stroke, item, conditions.strokes[item].when});
    for (std::size_t item = 0; const Body& body : conditions.around.bodies) {
        if (body.shape().cuts()) cuts_.push_back({Tool::shears, item, body.shape().when});
        ++item;
    }
}

float Cuts::next_date() const {
    float date = kHuge;
    for (const Cut& cut : cuts_) date = std::min(date, cut.when.age);
    return date;
}

void Cuts::make_next(Stand& stand) {
    last_date_ = next_date();
    const Conditions& conditions = stand.conditions;
    Saw saw(stand);
    for (Cut& cut : cuts_) {
        if (cut.when.age != last_date_) continue;
        if (cut.tool == Tool::stroke) cut_under(stand, saw, conditions.strokes[cut.item]);
        if (cut.tool == Tool::shears) {
            const Body& shears = conditions.around.bodies[cut.item];
            shears.shape().pollards ? pollard(stand, saw, shears) : clip(stand, saw, shears);
        }
        const bool is_missed = cut.tool == Tool::edit &&
                               !cut_by_edit(stand, saw, conditions.edits[cut.item], cut.head);
        if (is_missed) missed_.push_back(conditions.edits[cut.item].stem);
        cut.when.age += std::max(cut.when.every, 1.F);
        if (is_missed || cut.when.every == 0 || cut.when.age > cut.when.until) cut.when.age = kHuge;
    }
    saw.finish();
}

}  // namespace tw::vigour
