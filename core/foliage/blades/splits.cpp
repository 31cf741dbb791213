#include "core/foliage/blades/splits.h"

#include "core/base/image/paint.h"
#include "core/base/key.h"

namespace tw {
namespace {

// Negative inside a split or a hole. `at` is how far out from the midrib, and how far up.
float distance_to_tears(const LeafLook& look, std::span<const float> splits, Vec2 at, float rim,
                        Key key) {
    constexpr float kHoleOut = 0.13F;
    const bool is_torn = tears(look);
    float nearest = 1;
    for (std::size_t index = 0; index < splits.size(); ++index) {
        const float apart = std::abs(at.y - along_side_vein(look, splits[index], at.x));
        if (apart > 0.1F) continue;
        const Key draws = derive(key, 0, index);
        // A tear opens as a wedge. A slot is even, and has a round end.
        const float from = is_torn ? mix(0.06F, 0.3F, square(unit_field(draws, 0)))
                                   : mix(0.24F, 0.42F, unit_field(draws, 0));
        const float half_width =
            is_torn ? (0.0005F + 0.002F * square(unit_field(draws, 1))) * (0.3F + at.x)
                    : 0.006F + 0.008F * at.x * (1 + unit_field(draws, 1));
        // Each strip or finger narrows to its end.
        const float flare = is_torn ? 0.003F * unit_field(draws, 2) * smoothstep(0.3F, 1, rim) *
                                          (1.4F + std::sin(23 * at.x + 9 * unit_field(draws, 3)))
                                    : 0.03F * std::pow(smoothstep(0.62F, 1.02F, rim), 2.F);
        nearest = std::min(nearest,
                           std::hypot(apart, std::max(from - at.x, 0.F) / 2) - half_width - flare);
    }
    constexpr int kHoles = 5;
    for (int hole = 0; hole < kHoles && look.holes > 0; ++hole) {
        const Key draws = derive(key, 1, hole);
        const float start =
            mix(0.25F, 0.78F,
                (static_cast<float>(hole) + 0.3F * signed_field(draws, 0)) / (kHoles - 1));
        const Vec2 offset((at.x - kHoleOut + 0.04F * signed_field(draws, 1)) / 7,
                          at.y - along_side_vein(look, start, at.x));
        nearest = std::min(
            nearest, glm::length(offset) - 0.016F * look.holes * unit_field(draws, 2) + 0.002F);
    }
    return nearest;
}

}  // namespace

std::vector<float> splits_of(const LeafLook& look, int cell, bool is_right) {
    // The first cell is the youngest leaf, which the wind has hardly torn.
    constexpr std::array kByAge{0.3F, 0.7F, 1.F, 1.3F};
    const bool is_torn = tears(look);
    const auto veins = static_cast<float>(look.side_veins > 0 ? look.side_veins : 8);
    const int count = round_to_int(
        look.splits * (is_torn ? 22 * kByAge.at(cell) : std::clamp(veins, 1.6F, 16.F) - 1.6F));
    std::vector<float> starts;
    starts.reserve(count);
    for (int index = 0; index < count; ++index) {
        const float stray =
            (is_torn ? 0.49F : 0.1F) * signed_uniform(derive(cell, 12, is_right ? 1 : 0), 0, index);
        const float place = static_cast<float>(index) + 0.5F + stray;
        starts.push_back(is_torn ? mix(0.08F, 0.92F, place / static_cast<float>(count))
                                 : (place + 1) / std::min(veins, 16.F));
    }
    return starts;
}

void tear(const LeafLook& look, int cell, LeafMask& mask) {
    constexpr float kDryWithin = 0.006F;
    if (look.splits == 0 && look.holes == 0) return;
    const std::array splits{splits_of(look, cell, false), splits_of(look, cell, true)};
    for_each_cell(mask, [&](int x, int y) {
        LeafTexel& texel = mask.at(x, y);
        if (texel.cover == 0) return;
        const Vec2 uv = mask.uv_of(x, y);
        const int side = uv.x < 0.5F ? 0 : 1;
        const float apart = distance_to_tears(look, splits.at(side), {std::abs(2 * uv.x - 1), uv.y},
                                              texel.rim, derive(cell, 13, side));
        texel.cover *= saturate(0.5F + apart * static_cast<float>(mask.height));
        texel.rim = std::max(texel.rim, 0.94F * smoothstep(kDryWithin, 0, apart));
    });
}

}  // namespace tw
