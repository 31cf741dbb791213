#include "core/foliage/blades/blade_masks.h"

#include "core/base/image/noise.h"
#include "core/base/image/paint.h"

namespace tw {
namespace {

constexpr int kNarrowSide = 64;

// Most leaves are nearly whole. The last has had the worst of the insects and the weather.
void add_blemishes(LeafMask& mask, float wear, int cell) {
    constexpr std::array kShare{0.1F, 0.3F, 0.6F, 1.F};
    const float harm = wear * kShare.at(cell);
    for_each_cell(mask, [&](int x, int y) {
        LeafTexel& texel = mask.at(x, y);
        const Vec2 uv = mask.uv_of(x, y);
        const float ragged = 0.25F * noise(uv, {22, 22}, 20 + cell);
        const Cell spot = cell_noise(uv, {8, 11}, 24 + cell);
        const float bite = noise(uv, {5, 6}, 28 + cell) + 0.5F * ragged +
                           0.9F * std::abs(uv.x - 0.5F) - 1.25F + 1.1F * std::sqrt(harm);
        const float spotted =
            0.3F * (spot.random - 1 + 1.6F * harm) - glm::length(spot.offset) + 0.3F * ragged;
        if (texel.vein > 1 || harm == 0) return;
        texel.dead =
            0.85F * std::max(smoothstep(-0.05F, 0.03F, spotted), smoothstep(-0.13F, 0, bite));
        texel.cover *= smoothstep(0.03F, 0, bite);
    });
}

// Adds the net of small veins between the large ones. The blade is quilted, and sinks along them.
BladeMask leaf_blade(const LayerSpec& layer, int cell) {
    constexpr std::array kTones{1.F, 0.84F, 1.12F, 0.94F};
    LeafMask mask = draw_leaf_mask(layer.look, layer.look.resolution / 2, 1 + cell);
    Grid<float> relief = paint(mask.width, mask.height, [&](int x, int y) {
        LeafTexel& texel = mask.at(x, y);
        const Vec2 uv = mask.uv_of(x, y);
        const float net = cell_noise(uv, {13, 17}, 5 + cell).edge;
        const float height = 1.7F * texel.shade - 0.2F * saturate(texel.vein) +
                             0.05F * smoothstep(0, 0.5F, net) + 2.6F * noise(uv, {2, 4}, 9 + cell) +
                             0.5F * noise(uv, {6, 9}, 13 + cell);
        texel.vein = std::max(texel.vein, 0.2F * smoothstep(0.12F, 0, net));
        // The relief now gives what the painted light did.
        texel.shade = mix(1.F, texel.shade, 0.3F) * kTones.at(cell) *
                      (1 + 0.3F * fractal_noise(uv, {3, 4}, 4, 8 + cell));
        return height;
    });
    add_blemishes(mask, layer.organ.wear, cell);
    return {std::move(mask), std::move(relief)};
}

// Its foot is deep among the others, where little light reaches.
LeafTexel needle_texel(Vec2 uv, int cell) {
    constexpr std::array kTones{0.55F, 0.8F, 1.05F, 1.4F};
    return {
        1, kTones.at(cell) * mix(0.5F, 1.3F, uv.y) * mix(1.15F, 0.75F, 2 * std::abs(uv.x - 0.5F)),
        cell == 3 ? 0.25F : 0, smoothstep(0.1F, 0.03F, uv.y), cell == 0 ? 0.5F * uv.y * uv.y : 0};
}

LeafTexel leaflet_texel(Vec2 uv, int cell, float wear) {
    constexpr std::array kTones{0.8F, 1.05F, 0.95F};
    const float dry_from = 1.02F - static_cast<float>(cell * cell) * (0.03F + 0.2F * wear);
    return {1,
            kTones.at(cell) * (1 + 0.2F * noise(uv, {14, 1}, 3) + 0.25F * noise(uv, {2, 5}, cell)),
            smoothstep(0.07F, 0.02F, std::abs(uv.x - 0.5F)) + 0.5F * uv.y * uv.y, 0,
            smoothstep(-0.12F, 0.05F, uv.y + 0.1F * noise(uv, {8, 4}, 4) - dry_from)};
}

// Cuts a leaflet nearly to its midrib, into lobes that lean towards its tip, as a fern's is.
LeafTexel lobed(LeafTexel texel, Vec2 uv, int lobes) {
    const float out = 2 * std::abs(uv.x - 0.5F);
    const float pairs = static_cast<float>(lobes) / 2;
    const float across = 2 * std::abs(glm::fract(uv.y * pairs - 0.45F * out) - 0.5F);
    const float edge = (1 - 0.6F * uv.y) * (1 - std::pow(across, 3.F));
    texel.cover = smoothstep(0.04F, -0.04F, out - std::max(edge, 0.14F));
    texel.shade *= 1.08F - 0.25F * across;
    return texel;
}

// It is brown and fibrous where it clasps the trunk, and along its edges.
LeafTexel midrib_texel(Vec2 uv) {
    const float fibres = noise(uv, {24, 6}, 5);
    const float edge = std::abs(std::sin(kTau * uv.x));
    const float sheath = smoothstep(0.3F, 0.1F, uv.y + 0.1F * fibres - 0.12F * edge * edge);
    return {1, 0.85F + 0.5F * fibres + 0.3F * noise(uv, {3, 14}, 6), 1.3F + 0.5F * fibres, 0,
            std::max(sheath, 0.6F * smoothstep(0.2F, 0.6F, noise(uv, {6, 18}, 7)))};
}

}  // namespace

BladeMask draw_blade(const LayerSpec& layer, int cell) {
    if (layer.organ.kind == OrganKind::leaf) return leaf_blade(layer, cell);
    const int lobes = layer.organ.kind == OrganKind::leaflet ? layer.look.lobes : 0;
    const int side = lobes > 0 ? 3 * kNarrowSide : kNarrowSide;
    return {paint(side, side, [&](int x, int y) {
        const Vec2 uv = (Vec2(x, y) + 0.5F) / static_cast<float>(side);
        if (layer.organ.kind == OrganKind::needle) return needle_texel(uv, cell);
        if (cell == kMidribCell) return midrib_texel(uv);
        const LeafTexel texel = leaflet_texel(uv, cell, layer.organ.wear);
        return lobes > 0 ? lobed(texel, uv, lobes) : texel;
    })};
}

}  // namespace tw
