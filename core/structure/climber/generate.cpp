#include "core/structure/climber/generate.h"

#include "core/base/limits.h"
#include "core/structure/climber/vine_stems.h"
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
                        .guide = course_of_path(drawn, around.set, kClearance)});
    return feet;
}

// One at each node, to either side in turn, facing away from what it lies on.
void add_plain_vine_leaves(const Surfaces& set, Skeleton& out) {
    constexpr float kLength = 0.1F;
    for (std::uint32_t index = 0; index < out.stems.size(); ++index) {
        const Stem& stem = out.stems[index];
        const std::span<const Node> nodes = out.nodes_of(stem);
        for (std::uint32_t i = 1; i < nodes.size(); ++i) {
            const Key draws = derive(stem.key, 2, i);
            const Vec3 outward =
                set.nearest(nodes[i].position, kLength).value_or(Contact{.normal = kUp}).normal;
            const Vec3 aside = glm::cross(outward, direction_at(nodes, nodes[i].arc));
            const Vec3 along = normalize_or(
                aside * (i % 2 == 0 ? 1.F : -1.F) + 0.6F * outward - kUp * unit_field(draws, 0),
                outward);
            const Vec3 right =
                normalize_or(glm::cross(outward + kUp / 2.F, along), perpendicular(along));
            out.leaves.push_back(
                {nodes[i].position, kLength * mix(0.8F, 1.3F, unit_field(draws, 1)),
                 pack(glm::quat_cast(glm::mat3(right, glm::cross(along, right), along))),
                 make_anchor(index, nodes[i].arc / stem.span),
                 static_cast<std::uint32_t>(derive(draws, 0))});
        }
    }
}

}  // namespace

Result<> generate_climber(const Document& document, const Environment& around, Skeleton& out) {
    constexpr float kSeedling = 0.03F;
    constexpr Vec2 kScales(1, 6);  // However far it spreads, it is looked at from close by.
    const std::vector<VineFoot> feet = feet_of_climber(document, around);
    const Result<std::vector<VineShoot>> shoots =
        grow_vine(document.climber, feet, {around.set, around, document.strokes});
    if (!shoots) return shoots.error();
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
    if (document.has_plain_leaves()) add_plain_vine_leaves(around.set, out);
    return {};
}

}  // namespace tw
