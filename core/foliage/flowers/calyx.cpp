#include "core/foliage/flowers/calyx.h"

#include "core/foliage/flowers/meridian.h"
#include "core/foliage/seat.h"

namespace tw {

void add_sepals(MeshDraft& draft, const FlowerFrame& flower) {
    constexpr ByDetail<glm::ivec2> kCells{{{1, 1}, {1, 1}, {1, 1}, {1, 3}, {2, 3}, {3, 6}}};
    constexpr Meridian kShut = meridian_through({88, 42, 8, -14, -30});
    constexpr Meridian kBack = meridian_through({100, 102, 106, 116, 130});
    constexpr Meridian kOnTube = meridian_through({100, 34, 24, 28, 44});
    const bool is_joined = flower.is_joined();
    // They keep behind petals that are swept back.
    Meridian back = kBack;
    const float sweep =
        std::min(flower.layer.organ.cupping, 0.F) - (flower.is_spent ? 0.7F : 0.25F);
    for (std::size_t i = 0; i < back.size(); ++i)
        back.at(i) = std::max(back.at(i), 92 + sweep * kCupped.at(i));
    // A daisy has a collar of bracts.
    const int count = flower.is_daisy() && flower.detail > Detail::small ? 19 : 5;
    const float step = kTau / static_cast<float>(count);
    const float length = flower.size * flower.layer.organ.sepals *
                         (flower.is_daisy() ? 0.1F + 0.55F * flower.layer.organ.heart
                                            : mix(0.42F, 0.22F, flower.open));
    const PetalLine line(is_joined ? kOnTube : between_meridians(kShut, back, flower.open), length,
                         0);
    for (int index = 0; index < count; ++index) {
        const float azimuth = step * static_cast<float>(index);
        draft.add_surface(
            kCells.at(static_cast<std::size_t>(flower.detail)), Sides::free, [&](Vec2 cell) {
                return SurfacePoint{flower.place_of(line.at(cell.y, -0.045F * flower.size),
                                                    azimuth + step * (0.5F - cell.x)),
                                    flower_layout::kSepal.uv_at(cell)};
            });
    }
}

void add_receptacle(MeshDraft& draft, const FlowerFrame& flower) {
    const float stalk = flower.layer.stalk.thickness / 2 * flower.layer.stalk.tip;
    const float radius = std::max({flower.heart_radius(), 1.8F * stalk, 0.05F * flower.size});
    const float depth = radius * (flower.is_daisy() ? 0.6F : 2.2F);
    const auto on_bowl = [&](float t) {
        return Vec2(mix(stalk, radius, std::sin(kPi / 2 * t)), depth * (square(t) - 1));
    };
    draft.add_surface({flower.detail == Detail::small ? 5 : 12, 3}, Sides::meet, [&](Vec2 cell) {
        return SurfacePoint{flower.place_of(on_bowl(cell.y), kTau * cell.x),
                            flower_layout::kSepal.uv_at({mix(0.3F, 0.7F, cell.x), 0.4F * cell.y})};
    });
    // A daisy's is tiled with bracts, whose tips stand off it.
    constexpr int kBracts = 34;
    constexpr float kOpennessAtFoot = 0.45F;
    const bool is_tiled = flower.is_daisy() && flower.detail > Detail::small;
    for (int bract = 0; is_tiled && bract < kBracts; ++bract) {
        const float from = mix(0.08F, 0.6F, static_cast<float>(bract) / kBracts);
        const float flare =
            radius * mix(0.15F, 0.45F, uniform(flower.draws, SeatDraw::bundle, bract));
        draft.add_surface({2, 3}, Sides::free, [&](Vec2 cell) {
            const Vec2 own = on_bowl(from + 0.4F * cell.y) +
                             Vec2(0.6F, -0.8F) * (0.04F * radius + flare * square(cell.y));
            return SurfacePoint{flower.place_of(own, kGoldenAngle * static_cast<float>(bract) +
                                                         (0.5F - cell.x) * 0.55F * radius /
                                                             (own.x + 0.2F * radius)),
                                flower_layout::kSepal.uv_at(cell), 0,
                                mix(kOpennessAtFoot, 1.F, cell.y)};
        });
    }
}

}  // namespace tw
