#include "core/foliage/blades/blade_masks.h"

#include "core/base/image/noise.h"
#include "core/base/image/paint.h"

namespace tw {
namespace {

constexpr int kNarrowSide = 64;

// It has a brown sheath or peg at its foot, and lines of pale pores. This year's are the brightest.
LeafTexel needle_texel(Vec2 uv, int cell) {
    constexpr std::array kTones{0.68F, 0.85F, 1.05F, 1.3F};
    const float pores = smoothstep(0.12F, 0.04F, std::abs(std::abs(uv.x - 0.5F) - 0.22F));
    return {.cover = 1,
            .shade = kTones.at(cell) * mix(0.8F, 1.15F, uv.y) * (0.94F + 0.2F * pores),
            .vein = (cell == 3 ? 0.2F : 0) + 0.5F * smoothstep(0.9F, 1, uv.y),
            .wood = smoothstep(0.14F, 0.09F, uv.y),
            .dead = cell == 0 ? 0.5F * uv.y * uv.y * uv.y : 0,
            .exposure = uv.y};
}

// Fine ribs run its whole length, on either side of a crease.
Vec2 slope_of_leaflet(Vec2 uv, int cell) {
    return {0.4F * noise(uv, {16, 1}, 3) +
                0.3F * std::clamp(12 * (uv.x - 0.5F), -1.F, 1.F) * (1 - 2 * std::abs(uv.x - 0.5F)),
            0.2F * noise(uv, {2, 7}, cell)};
}

LeafTexel leaflet_texel(Vec2 uv, int cell, float wear) {
    constexpr std::array kTones{0.8F, 1.05F, 0.95F};
    const float dry_from =
        1.12F - static_cast<float>(cell * cell) * (0.02F + 0.22F * std::sqrt(wear));
    return {1,
            kTones.at(cell) * (1 + 0.35F * noise(uv, {16, 1}, 3) + 0.25F * noise(uv, {2, 5}, cell)),
            smoothstep(0.07F, 0.02F, std::abs(uv.x - 0.5F)) + 0.5F * uv.y * uv.y, 0,
            smoothstep(-0.12F, 0.05F, uv.y + 0.1F * noise(uv, {8, 4}, 4) - dry_from)};
}

// Cuts a leaflet nearly to its midrib, into lobes that lean towards its tip, as a fern's is.
LeafTexel lobed(LeafTexel texel, Vec2 uv, int lobes) {
    const float out = 2 * std::abs(uv.x - 0.5F);
    const float pairs = static_cast<float>(lobes) / 2;
    const float across = 2 * std::abs(glm::fract(uv.y * pairs - 0.45F * out) - 0.5F);
    const float edge = (1 - 0.3F * uv.y) * std::sqrt(std::max(1 - square(1.15F * across), 0.F));
    texel.cover = smoothstep(0.04F, -0.04F, out - std::max(edge, 0.14F));
    texel.shade *= 1.08F - 0.25F * across;
    return texel;
}

// It is brown and fibrous where it clasps the trunk, and along its edges.
LeafTexel midrib_texel(Vec2 uv, bool has_green_foot) {
    const float fibres = noise(uv, {24, 6}, 5);
    const float edge = std::abs(std::sin(kTau * uv.x));
    const float sheath =
        has_green_foot ? 0 : smoothstep(0.3F, 0.1F, uv.y + 0.1F * fibres - 0.12F * edge * edge);
    return {1, 0.85F + 0.5F * fibres + 0.3F * noise(uv, {3, 14}, 6), 1.3F + 0.5F * fibres, 0,
            std::max(sheath, 0.6F * smoothstep(0.2F, 0.6F, noise(uv, {6, 18}, 7)))};
}

}  // namespace

LeafMask draw_blade(const LayerSpec& layer, int cell) {
    if (layer.organ.kind == OrganKind::leaf)
        return draw_leaf_mask(layer, layer.look.resolution / 2, 1 + cell);
    const int lobes = layer.organ.kind == OrganKind::leaflet ? layer.look.lobes : 0;
    const int side = lobes > 0 ? 3 * kNarrowSide : kNarrowSide;
    return paint(side, side, [&](int x, int y) {
        const Vec2 uv = (Vec2(x, y) + 0.5F) / static_cast<float>(side);
        if (layer.organ.kind == OrganKind::needle) return needle_texel(uv, cell);
        if (cell == kMidribCell) return midrib_texel(uv, layer.has_green_foot);
        LeafTexel texel = leaflet_texel(uv, cell, layer.organ.wear);
        texel.slope = slope_of_leaflet(uv, cell);
        return lobes > 0 ? lobed(texel, uv, lobes) : texel;
    });
}

}  // namespace tw
