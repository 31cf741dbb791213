#include "core/structure/vigour/survey.h"

#include "core/base/trig.h"

namespace tw::vigour {
namespace {

using growth::LightGrid;

Vec3 in_grid(const Stand& stand, Vec3 point) {
    return stand.into_light * point + stand.light_shift;
}

// A stand that is too large for the grid is shrunk to fit. Returns by how much.
float place_grid(Stand& stand) {
    constexpr float kRoom = (LightGrid::kMostCellsASide - 6) * LightGrid::kCell;
    float size = 1;
    for (const Bud& bud : stand.buds) {
        const Vec3 tip = stand.wood[bud.node].tip;
        size = std::max({size, square(tip.y), 4 * (square(tip.x) + square(tip.z))});
    }
    const float scale = std::min(kRoom / std::sqrt(size), stand.has_hedge() ? kHedgeFineness : 1);
    const Key draws = derive(stand.key, Draw::grid, stand.flush);
    stand.into_light = glm::mat3_cast(rotation_y(kGoldenAngle * static_cast<float>(stand.flush) +
                                                 kTau * unit_field(stand.key, 0))) *
                       scale;
    stand.light_shift =
        Vec3(unit_field(draws, 0), unit_field(draws, 1), unit_field(draws, 2)) * LightGrid::kCell;
    return scale;
}

// What undergrowth, the side that is dark and the wind leave of a bud's light.
float share_at_site(const Stand& stand, const Trunk& trunk, Vec3 point) {
    constexpr float kDarkening = 0.75F;
    constexpr float kScorching = 0.8F;
    const Vec3 out = (point - trunk.foot) / trunk.room.radius;
    const float base = trunk.is_managed ? 0 : trunk.room.base;
    return smoothstep(0.6F * base - 1, base, point.y) *
           (1 - kDarkening * saturate(-1.5F * glm::dot(out, stand.side_light))) *
           (1 - kScorching * saturate(0.3F * stand.form.wind - 2 * glm::dot(out, stand.wind)));
}

}  // namespace

float light_at(const Stand& stand, Vec3 point) {
    // Leaves can use little more than the side of a crown gets.
    constexpr float kFullLight = 0.8F;
    return std::min(stand.light.at(in_grid(stand, point)) / kFullLight, 1.F) *
           stand.surroundings.light_at(point).share;
}

Vec3 brighter_at(const Stand& stand, Vec3 point) {
    constexpr float kLookAhead = 0.8F;
    return stand.light.slope_at(in_grid(stand, point), kLookAhead) * stand.into_light +
           stand.surroundings.light_at(point).brighter;
}

void survey(Stand& stand) {
    constexpr float kShadeABud = 0.55F;
    constexpr float kMemory = 0.5F;  // A bud's reserves carry it through one dark flush.
    constexpr float kAbrasion = 2;
    constexpr float kLowSun = 1.6F;  // In the open, much of the light comes from the sides.
    constexpr std::size_t kBudsAChunk = 1024;
    const float scale = place_grid(stand);
    Buffer<Vec3> foliage(stand.buds.size());
    for (std::size_t i = 0; i < foliage.size(); ++i)
        foliage[i] = in_grid(stand, stand.wood[stand.buds[i].node].tip);
    const Vec3 side = stand.into_light * stand.side_light / scale;
    const Vec4 sides = glm::max(1.F + 2.F * Vec4(-side.x, side.x, -side.z, side.z), 0.F);
    stand.light.measure(foliage, kShadeABud * stand.growth.shade * square(std::min(scale, 1.F)),
                        sides * (kLowSun * LightGrid::kEachSide));

    for_each_bud_chunk(stand, kBudsAChunk, [&](Chunk chunk) {
        for (Bud& bud : std::span(stand.buds).subspan(chunk.begin, chunk.end - chunk.begin)) {
            const Internode& node = stand.wood[bud.node];
            bud.light = mix(light_at(stand, node.tip) *
                                share_at_site(stand, stand.trunks[node.trunk], node.tip) *
                                saturate(1 - kAbrasion * stand.form.irregularity * bud.rubbed),
                            bud.light, stand.kept_between_surveys(kMemory));
        }
    });
    for (Trunk& trunk : stand.trunks) trunk.best_light = 1e-6F;
    for (const Bud& bud : stand.buds) {
        float& best = stand.trunks[stand.wood[bud.node].trunk].best_light;
        best = std::max(best, bud.light);
    }
}

}  // namespace tw::vigour
