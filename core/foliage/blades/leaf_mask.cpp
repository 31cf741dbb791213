#include "core/foliage/blades/leaf_mask.h"

#include "core/base/image/noise.h"
#include "core/base/image/paint.h"
#include "core/base/image/paint_lanes.h"
#include "core/foliage/blades/margin.h"
#include "core/foliage/blades/ribs.h"
#include "core/foliage/blades/splits.h"
#include "core/foliage/blades/sprig.h"
#include "core/foliage/blades/straight_veins.h"
#include "core/foliage/blades/venation.h"

namespace tw {
namespace {

Margin margin_of_scan(const Scan& scan) {
    return margin_of(mask_where(scan.colour, [](Pixel pixel) { return pixel.alpha >= 128; }));
}

BladeShape shape_of(const LayerSpec& layer, int side, unsigned individual) {
    const LeafLook& look = layer.look;
    const std::vector<Scan>& scans = layer.assets->scans;
    if (scans.empty() && !layer.is_drawn())
        return shape_of_design(design_leaf(look), side, individual);
    Margin margin = scans.empty() ? drawn_margin(look, individual)
                                  : margin_of_scan(scans[individual % scans.size()]);
    if (!scans.empty() && individual % 2 == 0) {
        for (Vec2& point : margin.points) point.x = -point.x;
        std::ranges::reverse(margin.points);
    }
    BladeShape shape =
        ribbed_shape(margin, Window{margin.half_width(), -look.stalk, 1}.padded(), side);
    if (look.stalk == 0 && layer.is_big_leaf()) return shape;
    shape.stalks = {{{0, -look.stalk}, margin.base + Vec2(0, 0.02F), kPetioleHalfWidth, false}};
    return shape;
}

// From 1 at the edge to 0 well inside, on a coarse grid.
Grid<float> nearness_to_edge(const BladeShape& shape) {
    constexpr int kCoarse = 48;
    Mask mask(kCoarse, kCoarse);
    for (int i = 0; i < kCoarse * kCoarse; ++i)
        mask.cells[i] = shape.edge.nearest(mask.uv_of(i % kCoarse, i / kCoarse)) < 0 ? 1 : 0;
    Grid<float> nearness = signed_distances(mask);
    const float deepest = std::min(std::ranges::min(nearness.cells), -1.F);
    for (float& own : nearness.cells) own = square(saturate(1 - own / deepest));
    return nearness;
}

// The blade rises between its veins, and sinks along each.
LeafMask mask_of_shape(const BladeShape& shape, const LeafLook& look, unsigned individual) {
    constexpr float kSlopeOfPleat = 0.85F;  // All at full strength.
    constexpr float kSlopeOfQuilt = 0.32F;
    constexpr float kWidestQuilt = 0.012F;
    constexpr float kUndulation = 0.035F;
    constexpr std::array kFirmness{0.75F, 1.F, 0.5F, 0.85F};
    constexpr float kNetOfBigLeaf = 0.2F;
    constexpr float kPucker = 0.002F;
    constexpr float kSunkVein = 0.0012F;
    const int side = shape.edge.width;
    const float texel = shape.window.texel(side);
    const Venation veins = look.venation == VeinPattern::netted
                               ? grow_veins(shape, look.side_veins, individual)
                               : straight_veins(shape, look, individual);
    const Grid<float> rim = nearness_to_edge(shape);
    const Grid<Vec2> noises = paint_in_lanes(side / 4 + 1, [=](Vec2 uv) {
        return Vec2(noise(uv, {3, 4}, individual) + 0.3F * noise(uv, {8, 10}, individual + 5),
                    fractal_noise(uv, {4, 5}, 4, individual + 9));
    });
    const float pleats = look.pleats * kFirmness.at(individual % kFirmness.size());
    Grid<float> heights(side, side);
    LeafMask mask = paint(side, side, [&](int x, int y) {
        const Vec2 uv = heights.uv_of(x, y);
        const float between = veins.from_main.at(x, y) / veins.pleat;
        // On a big leaf the net is far finer than the picture can show.
        const float net = look.form == LeafForm::whole ? kNetOfBigLeaf : 1;
        const float quilt = mix(1.F, std::min(veins.from_any.at(x, y) / kWidestQuilt, 1.F), net);
        const bool is_of_net =
            look.venation == VeinPattern::netted && veins.from_main.at(x, y) > kRibHalfWidth;
        const float vein = veins.veins.at(x, y) * (is_of_net ? net : 1);
        heights.at(x, y) =
            pleats * (kSlopeOfPleat * veins.pleat * between * (1 - between / 2) +
                      kSlopeOfQuilt * kWidestQuilt * quilt * (1 - quilt / 2) - kSunkVein * vein) +
            kUndulation * (0.3F + look.pleats) *
                bilinear(noises, uv, [](Vec2 own) { return own.x; });
        // It is puckered all over instead.
        if (net < 1)
            heights.at(x, y) +=
                kPucker * (0.3F + look.pleats) * fractal_noise(uv, {14, 20}, 2, individual);
        const float mottle = bilinear(noises, uv, [](Vec2 own) { return own.y; });
        const float near_edge = bilinear(rim, uv, std::identity());
        return LeafTexel{.cover = saturate(0.5F - shape.edge.at(x, y) / texel),
                         .shade = (shape.shade.cells.empty() ? 1 : shape.shade.at(x, y)) *
                                  (1.13F + 0.3F * mottle - 0.14F * between - 0.16F * quilt),
                         .vein = vein,
                         .exposure = 0.6F * near_edge + 0.25F * between + 0.15F * quilt,
                         .rim = std::sqrt(near_edge)};
    });
    const Vec2 step = 2.F * shape.window.size() / static_cast<float>(side);
    for_each_cell(mask, [&](int x, int y) {
        mask.at(x, y).slope = Vec2(heights.clamped(x + 1, y) - heights.clamped(x - 1, y),
                                   heights.clamped(x, y + 1) - heights.clamped(x, y - 1)) /
                              step;
    });
    draw_stalks(shape.stalks, shape.window, mask);
    return mask;
}

}  // namespace

LeafMask draw_leaf_mask(const LayerSpec& layer, int side, unsigned individual) {
    constexpr int kLeastSide = 16;
    const int count = layer.look.sprig;
    const int own = count > 1 ? std::max(round_to_int(static_cast<float>(side) /
                                                      std::sqrt(static_cast<float>(count))),
                                         kLeastSide)
                              : side;
    const BladeShape shape = shape_of(layer, own, individual);
    LeafMask leaf = mask_of_shape(shape, layer.look, individual);
    if (layer.is_big_leaf()) tear(layer.look, static_cast<int>(std::max(individual, 1U) - 1), leaf);
    return count > 1 ? draw_sprig(leaf, shape.window, count, side) : std::move(leaf);
}

float foot_of_blade(const LayerSpec& layer) {
    if (layer.look.stalk > 0 || !layer.assets->scans.empty()) return 0;
    if (layer.is_drawn()) return Window{1, 0, 1}.padded().uv_of(drawn_margin(layer.look).base).y;
    return window_of(design_leaf(layer.look)).uv_of(Vec2(0)).y;
}

LeafMask mask_of_scan(const Scan& scan, const LeafLook& look, int side) {
    const Margin margin = margin_of_scan(scan);
    const float half_width =
        static_cast<float>(scan.colour.width) / static_cast<float>(2 * scan.colour.height);
    return mask_of_shape(ribbed_shape(margin, {half_width, 0, 1}, side), look, 1);
}

}  // namespace tw
