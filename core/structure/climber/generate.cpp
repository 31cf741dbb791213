#include "core/structure/climber/generate.h"

#include "core/base/limits.h"
#include "core/structure/climber/vine_stems.h"
#include "core/structure/node_leaves.h"
#include "core/structure/steps/drawn_stems.h"

namespace tw {
namespace {

std::vector<VineFoot> feet_of_climber(const Document& document, const Environment& around) {
    constexpr float kClearance = 0.012F;
    std::vector<VineFoot> feet;
    for (std::size_t spot = 0; spot < std::max<std::size_t>(around.feet.size(), 1); ++spot) {
        const Key key = derive(static_cast<Key>(document.seed), 0, spot);
        for (int stem = 0; stem < document.climber.stems; ++stem)
            feet.push_back({derive(key, 1, stem), around.feet.empty() ? Vec3(0) : around.feet[spot],
                            spot == 0 ? 0 : document.grove[spot - 1].planted});
    }
    for (const DrawnStem& drawn : drawn_stems_of(document))
        feet.push_back({.key = drawn.key,
                        .position = drawn.path[0],
                        .guide = course_of_path(drawn, around.set, kClearance),
                        .branching = drawn.branches});
    return feet;
}

// A stem that missed its support and fell back before it could branch would be left as a bare hoop.
void remove_fallen_stems(const Climber& climber, std::span<const VineFoot> feet,
                         std::span<VineShoot> shoots) {
    constexpr float kFall = 0.2F;  // In metres.
    for (std::uint32_t index = 0; index < shoots.size(); ++index) {
        VineShoot& shoot = shoots[index];
        if (shoot.parent != kNoStem) continue;
        const VineFoot& foot = feet[shoot.foot];
        const float top = std::ranges::max(shoot.nodes, {}, [](const VineNode& node) {
                              return node.position.y;
                          }).position.y;
        if (!foot.guide.empty() || top > foot.position.y + climber.bare ||
            shoot.nodes.back().position.y > top - kFall ||
            std::ranges::count(shoots, index, &VineShoot::parent) > 0)
            continue;
        shoot.nodes.resize(2);
        shoot.held = std::min(shoot.held, shoot.nodes.size());
    }
}

}  // namespace

Result<> generate_climber(const Document& document, const Environment& around, Skeleton& out) {
    constexpr float kSeedling = 0.03F;
    constexpr Vec2 kScales(1, 6);  // However far it spreads, it is looked at from close by.
    const std::vector<VineFoot> feet = feet_of_climber(document, around);
    Result<std::vector<VineShoot>> shoots =
        grow_vine(document.climber, feet, {around.set, around, document.strokes});
    if (!shoots) return shoots.error();
    remove_fallen_stems(document.climber, feet, *shoots);
    out.start_from({});
    add_vine_stems(*shoots, document.climber, nullptr, out);
    if (out.stems.empty())
        out.add_stem(
            {.key = feet[0].key, .parent = kNoStem, .span = kSeedling},
            std::array{Node{feet[0].position, kSeedling / 20, 0},
                       Node{feet[0].position + kUp * kSeedling, kSeedling / 20, kSeedling}});
    for (Stem& stem : out.stems)
        stem.is_drawn = stem.is_added =
            stem.parent == kNoStem &&
            std::ranges::count(document.drawn, stem.key, &DrawnStem::key) > 0;
    out.scale = std::clamp(out.bounds.radius(), kScales.x, kScales.y);
    if (document.has_plain_leaves()) add_leaves_at_nodes(around.set, out);
    return {};
}

}  // namespace tw
