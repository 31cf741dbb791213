#include "core/structure/steps/twig_density.h"

#include "core/structure/steps/graft.h"
#include "core/structure/steps/hand_edits.h"

namespace tw {
namespace {

// Saved trees depend on this number. It is apart from any generator's.
constexpr int kDensityDraw = 240;

struct Twigs {
    std::vector<std::uint32_t> stems;
    float nesting = 1;  // How many of them carry a piece of their wood, on average.
};

// The branches that carry little of the tree, and those that carry nothing.
Twigs twigs_of(const Skeleton& tree) {
    constexpr float kLargestShare = 0.003F;
    std::vector<float> loads(tree.stems.size());
    std::vector<bool> bears(tree.stems.size());
    float total = 0;
    for (std::size_t index = tree.stems.size(); index-- > 0;) {
        const Stem& stem = tree.stems[index];
        loads[index] += stem.length;
        total += stem.length;
        if (stem.parent == kNoStem) continue;
        loads[stem.parent] += loads[index];
        bears[stem.parent] = bears[stem.parent] || bears[index] || !stem.is_fork;
    }
    Twigs twigs;
    Vec2 lengths(1e-20F);  // Of all that each carries, and of those that no other carries.
    std::vector<bool> is_within(tree.stems.size());
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (stem.parent == kNoStem) continue;
        const bool is_twig = !stem.is_fork && !stem.is_drawn && stem.is_live_branch() &&
                             (!bears[index] || loads[index] < kLargestShare * total);
        is_within[index] = is_twig || is_within[stem.parent];
        if (!is_twig) continue;
        twigs.stems.push_back(index);
        lengths += Vec2(1, is_within[stem.parent] ? 0 : 1) * loads[index];
    }
    twigs.nesting = lengths.x / lengths.y;
    return twigs;
}

// Lower down the same stem, and on another side of it.
Graft seat_of_copy(const Skeleton& tree, const Stem& twig, Key key) {
    constexpr float kMostSlide = 0.7F;  // Of its own length.
    const std::span<const Node> host = tree.nodes_of(tree.stems[twig.parent]);
    const float room = std::min(kMostSlide * twig.length, (twig.attachment - host[0].arc) / 2);
    const float arc = twig.attachment - room * unit_field(key, 1);
    const Quat about_host =
        glm::angleAxis(kPi * (1 + 0.6F * signed_field(key, 2)), direction_at(host, arc));
    const Vec3 way =
        normalize_or(tree.nodes_of(twig).back().position - tree.nodes_of(twig)[0].position, kUp);
    // What hung still hangs.
    const Vec3 turned = about_host * way;
    const Vec3 wanted = normalize_or({turned.x, mix(turned.y, way.y, 0.7F), turned.z}, way);
    return {key, twig.parent, arc, upright_turn(way, wanted), mix(0.75F, 1.F, unit_field(key, 3))};
}

}  // namespace

void set_twig_density(const Skeleton& in, float density, Skeleton& out) {
    const Twigs twigs = twigs_of(in);
    if (density < 1) {
        const float kept = std::pow(density, 1 / twigs.nesting);
        std::vector<StemEdit> cuts;
        for (const std::uint32_t index : twigs.stems) {
            if (uniform(in.stems[index].key, kDensityDraw) > kept)
                cuts.push_back({.stem = in.stems[index].key, .keep = 0});
        }
        apply_edits(in, cuts, out);
        return;
    }
    out = in;
    const Donor donor(in);
    const float copies = (density - 1) / twigs.nesting;
    for (const std::uint32_t index : twigs.stems) {
        const Stem& twig = in.stems[index];
        const float phase = uniform(twig.key, kDensityDraw);
        for (int copy = 0; static_cast<float>(copy) + phase < copies; ++copy)
            donor.graft(index, seat_of_copy(in, twig, derive(twig.key, kDensityDraw, copy + 1)),
                        out);
    }
}

}  // namespace tw
