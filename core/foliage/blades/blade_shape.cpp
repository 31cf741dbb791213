#include "core/foliage/blades/blade_shape.h"

#include "core/base/image/mask.h"
#include "core/base/image/paint.h"
#include "core/base/key.h"

namespace tw {
namespace {

// How far back the edge sweeps at this distance from the midrib, as a share of the length.
float sweep(const Blade& blade, float across) {
    return blade.notch * std::sqrt(std::min(across / blade.half_width, 1.F));
}

// Negative inside. A tooth leans towards the tip, and its back is rounded.
float distance_to_blade(const Blade& blade, Vec2 local, float tooth_depth, float texel) {
    const float across = std::abs(local.x);
    const float back = sweep(blade, across);
    const float t = back + (1 - back) * local.y / blade.length;
    float width = blade.half_width_at(t);
    if (blade.teeth > 0)
        width -= tooth_depth *
                 std::min(blade.length / static_cast<float>(blade.teeth), 0.6F * width) *
                 (1 - tooth_at(t * static_cast<float>(blade.teeth + 1)));
    const float beyond = std::max({0.F, -t, t - 1}) * blade.length;
    return beyond > 0 ? std::hypot(across, beyond) + texel : across - width;
}

void vary(LeafDesign& design, unsigned individual) {
    for (unsigned index = 0; Blade & blade : design.blades) {
        const Key draws = derive(individual, 8, index++);
        blade.widest *= 1 + 0.13F * signed_field(draws, 0);
        blade.tip_power *= 1 + 0.15F * signed_field(draws, 1);
        if (index == 1) continue;
        blade.length *= 1 + 0.09F * design.unevenness * signed_field(draws, 2);
        blade.angle += 0.05F * signed_field(draws, 3);
    }
}

}  // namespace

Window window_of(const LeafDesign& design) {
    Window window;
    for (const Blade& blade : design.blades) {
        constexpr int kSteps = 40;
        for (int step = 0; step <= kSteps; ++step) {
            const float t = static_cast<float>(step) / kSteps;
            const float across = blade.half_width_at(t);
            const float back = sweep(blade, across);
            const Vec2 spine = blade.origin + blade.direction() *
                                                  (blade.length * (t - back) / (1 - back * 0.999F));
            for (const float side : {-across, across})
                window.add(spine + right_of(blade.direction()) * side);
        }
    }
    for (const Petiole& stalk : design.stalks) window.add(stalk.from);
    return window.padded();
}

BladeShape shape_of_design(LeafDesign design, int side, unsigned individual) {
    constexpr float kExactWithin = 0.03F;
    if (individual > 0) vary(design, individual);
    BladeShape shape{window_of(design), {side, side, 1}, {side, side, 1}, {}, design.stalks};
    const Window& window = shape.window;
    const float texel = window.texel(side);
    const float margin = design.webbing + kExactWithin;
    Grid<float> nearest(side, side, kHuge);
    for (const Blade& blade : design.blades) {
        const Vec2 way = blade.direction();
        const Vec2 tip = blade.origin + way * blade.length;
        if (blade.midrib > 0)
            shape.ribs.push_back(
                {{blade.origin, tip},
                 kRibHalfWidth * blade.midrib * std::sqrt(blade.length),
                 blade.side_veins > 0 ? blade.length / static_cast<float>(blade.side_veins) : 0});
        const float reach = blade.half_width + margin;
        const Vec2 foot = blade.origin - way * (blade.notch * blade.length);
        window.stamp(side, foot, tip, reach, [&](int x, int y, float apart, float /*t*/) {
            if (apart > reach) return;
            const Vec2 offset = window.point_at(nearest.uv_of(x, y)) - blade.origin;
            const float own =
                distance_to_blade(blade, {glm::dot(offset, right_of(way)), glm::dot(offset, way)},
                                  design.tooth_depth, texel);
            // A smooth minimum rounds the bays between lobes.
            float& edge = shape.edge.at(x, y);
            const float overlap = std::max(design.webbing - std::abs(edge - own), 0.F);
            edge = std::min(edge, own) - square(overlap) / (6 * design.webbing + 1e-9F);
            if (own >= nearest.at(x, y)) return;
            nearest.at(x, y) = own;
            shape.shade.at(x, y) = design.webbing > 0 ? mix(1.F, blade.shade, 0.4F) : blade.shade;
        });
    }
    return shape;
}

BladeShape shape_of_margin(std::span<const Vec2> margin, const Window& window, int side) {
    const float reach = 0.012F + window.texel(side);
    BladeShape shape{window, {side, side, reach}};
    // Each piece of the margin flips all that lies to its right.
    Mask flips(side + 1, side);
    for (std::size_t i = 0; i < margin.size(); ++i) {
        const Vec2 from = margin[i];
        const Vec2 to = margin[(i + 1) % margin.size()];
        window.stamp(side, from, to, reach, [&](int x, int y, float apart, float /*t*/) {
            shape.edge.at(x, y) = std::min(shape.edge.at(x, y), apart);
        });
        const Vec2 a = window.uv_of(from) * static_cast<float>(side) - 0.5F;
        const Vec2 b = window.uv_of(to) * static_cast<float>(side) - 0.5F;
        for (int y = std::max(floor_to_int(std::min(a.y, b.y)) + 1, 0);
             y <= std::min(floor_to_int(std::max(a.y, b.y)), side - 1); ++y) {
            const float x = mix(a.x, b.x, (static_cast<float>(y) - a.y) / (b.y - a.y));
            flips.at(std::clamp(floor_to_int(x) + 1, 0, side), y) ^= 1U;
        }
    }
    for (int y = 0; y < side; ++y) {
        for (int x = 0, inside = 0; x < side; ++x) {
            inside ^= flips.at(x, y);
            if (inside != 0) shape.edge.at(x, y) *= -1;
        }
    }
    return shape;
}

}  // namespace tw
