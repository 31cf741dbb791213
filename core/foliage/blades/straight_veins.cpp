#include "core/foliage/blades/straight_veins.h"

#include "core/base/image/noise.h"
#include "core/base/image/paint.h"
#include "core/foliage/blades/splits.h"

namespace tw {
namespace {

// How far the blade reaches from its midrib in each row of its picture, smoothed over its teeth.
std::vector<float> half_widths_of(const BladeShape& shape) {
    const int side = shape.edge.width;
    std::vector<float> widths(side, 1e-3F);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if (shape.edge.at(x, y) < 0)
                widths[y] =
                    std::max(widths[y], std::abs(shape.window.point_at(shape.edge.uv_of(x, y)).x));
        }
    }
    const float keeps = std::exp(-50 / static_cast<float>(side));
    for (int y = 1; y < side; ++y) widths[y] = mix(widths[y], widths[y - 1], keeps);
    for (int y = side - 1; y-- > 0;) widths[y] = mix(widths[y], widths[y + 1], keeps);
    return widths;
}

}  // namespace

Venation straight_veins(const BladeShape& shape, const LeafLook& look, unsigned individual) {
    constexpr int kFeathers = 48;  // Both are on each side.
    constexpr int kParallels = 8;
    constexpr float kMidrib = 0.011F;  // Half of its width, at its foot.
    const bool is_feathered = look.venation == VeinPattern::feathered;
    const auto count = static_cast<float>(look.side_veins > 0 ? look.side_veins
                                          : is_feathered      ? kFeathers
                                                              : kParallels);
    const int side = shape.edge.width;
    const Vec2 texel = shape.window.size() / static_cast<float>(side);
    const std::vector<float> widths = half_widths_of(shape);
    Venation own{{side, side},
                 {side, side},
                 {side, side, 1},
                 (is_feathered ? 1 : shape.window.half_width) / count / 2};
    for_each_cell(own.veins, [&](int x, int y) {
        const Vec2 uv = own.veins.uv_of(x, y);
        const float out = std::abs(shape.window.point_at(uv).x);
        // Finds where the vein through here starts.
        float start = uv.y;
        for (int round = 0; round < 4; ++round)
            start += uv.y - along_side_vein(look, start, out / shape.window.half_width);
        const float number =
            is_feathered
                ? count * start + (tears(look) ? 0.9F : 0) *
                                      noise({uv.x < 0.5F ? 0.2F : 0.7F, start}, {2, 17}, individual)
                : count * out / widths[y];
        const float apart = std::abs(number - std::round(number)) * 2 * own.pleat;
        const float midrib =
            saturate(0.5F + (kMidrib * (is_feathered ? 1.1F - uv.y : 0.3F) - out) / texel.x);
        own.from_main.at(x, y) = apart;
        own.veins.at(x, y) =
            std::max(midrib, (tears(look) ? 0.12F : 0.45F) *
                                 smoothstep(std::min(0.4F * own.pleat, 0.007F), 0, apart));
    });
    return own;
}

}  // namespace tw
