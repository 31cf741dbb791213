#include "core/foliage/blades/leaf_design.h"

#include "core/base/key.h"

namespace tw {
namespace {

int count_or(const LeafLook& look, int own) {
    return look.lobes > 0 ? look.lobes : own;
}

float fraction(int index, int count) {
    return count > 1 ? static_cast<float>(index) / static_cast<float>(count - 1) : 0.5F;
}

float slimness(const LeafLook& look) {
    return std::exp2(-look.lobe_depth);
}

Blade with_tip(Blade blade, const LeafLook& look) {
    blade.tip_power *= std::exp2(1.2F * look.tip);
    blade.teeth = look.teeth;
    return blade;
}

Blade with_tip_and_base(Blade blade, const LeafLook& look) {
    blade.base_power *= std::exp2(-1.2F * look.base);
    blade.notch = std::max(0.F, blade.notch + 0.25F * look.base);
    return with_tip(blade, look);
}

// The small pointed lobes on either side of a large one, as on a maple or a red oak.
void add_with_points(LeafDesign& design, const Blade& lobe, float size) {
    design.blades.push_back(lobe);
    if (size == 0) return;
    for (const float side : {-1.F, 1.F}) {
        Blade point = lobe;
        point.origin =
            lobe.origin + lobe.direction() * (lobe.length * (0.9F - size + 0.03F * side));
        point.angle += side * 0.56F;
        point.length *= size;
        point.half_width = point.length * 0.2F;
        point.widest = 0.4F;
        point.teeth /= 2;
        point.side_veins = 0;
        point.midrib *= 0.55F;
        design.blades.push_back(point);
    }
}

// Lobes leave the midrib in pairs, and reach out to the edge of `outline`.
LeafDesign pinnate(const LeafLook& look, Blade outline, int own_lobes, float own_depth,
                   float points) {
    LeafDesign design;
    outline = with_tip_and_base(outline, look);
    const int pairs = count_or(look, own_lobes) / 2;
    if (pairs == 0) {
        outline.half_width *= slimness(look);
        design.blades = {outline};
        return design;
    }
    const float depth = std::clamp(own_depth + 0.35F * look.lobe_depth, 0.05F, 0.92F);
    const float spacing = 0.62F / static_cast<float>(pairs);
    Blade spine = outline;
    spine.half_width *= 1 - depth;
    spine.side_veins = 0;
    spine.length = 0.9F;
    spine.teeth = 0;
    design.blades = {spine};
    design.webbing = std::min(0.05F, spacing / 5);

    Blade lobe{.widest = 0.58F,
               .base_power = 0.45F,
               .tip_power = points > 0 ? 1.35F : 0.5F,
               .side_veins = 3,
               .midrib = 0.7F};
    lobe = with_tip(lobe, look);
    lobe.teeth /= pairs;
    const float lobe_width =
        std::min(spacing * (points > 0 ? 0.235F : 0.36F), 0.15F) * std::sqrt(slimness(look));
    for (int pair = 0; pair < pairs; ++pair) {
        for (const float side : {-1.F, 1.F}) {
            const float along = (static_cast<float>(pair) + 0.5F) / static_cast<float>(pairs);
            lobe.origin = {0, 0.62F * along + 0.015F * side};
            lobe.angle = side * mix(1.25F, 0.74F, along);
            lobe.length =
                outline.half_width_at(lobe.origin.y + 0.2F) / std::abs(std::sin(lobe.angle));
            lobe.half_width = lobe_width;
            add_with_points(design, lobe, points);
        }
    }
    add_with_points(design,
                    with_tip({.origin = {0, 0.55F},
                              .length = 0.5F,
                              .half_width = lobe_width * 1.1F,
                              .widest = 0.55F,
                              .base_power = 0.5F,
                              .tip_power = points > 0 ? 1.35F : 0.5F,
                              .side_veins = 3},
                             look),
                    points);
    return design;
}

// Lobes radiate from the base, over `spread` radians to either side.
LeafDesign palmate(const LeafLook& look, int own_lobes, float spread, float shortest, Blade lobe,
                   float points) {
    LeafDesign design;
    const int count = count_or(look, own_lobes);
    spread = std::min(spread * (1 + 0.3F * look.base), 2.9F);
    lobe = with_tip(lobe, look);
    lobe.half_width *=
        slimness(look) * std::min(1.F, static_cast<float>(own_lobes) / static_cast<float>(count));
    for (int i = 0; i < count; ++i) {
        const float across = 2 * fraction(i, count) - 1;
        Blade placed = lobe;
        placed.angle = spread * across;
        placed.length = mix(1.F, shortest, std::pow(std::abs(across), 1.6F));
        placed.half_width *= std::sqrt(placed.length);
        placed.shade = count > 7 ? 0.9F + 0.2F * uniform(1, 0, i) : 1;
        add_with_points(design, placed, points);
    }
    design.webbing = points > 0 ? 0.07F : 0;
    return design;
}

LeafDesign leaflets(const LeafLook& look) {
    LeafDesign design;
    const int pairs = std::max(count_or(look, 3) / 2, 1);
    const float length = 0.72F / std::pow(static_cast<float>(pairs), 0.45F);
    Blade leaflet = with_tip_and_base({.length = length, .side_veins = 6}, look);
    leaflet.half_width =
        std::min(0.27F * length, 0.42F / static_cast<float>(pairs)) * slimness(look);
    for (int i = 0; i <= 2 * pairs; ++i) {
        const int pair = i / 2;
        leaflet.origin = {0, (1 - length) * static_cast<float>(pair) / static_cast<float>(pairs)};
        leaflet.angle = pair == pairs ? 0 : 1.15F * static_cast<float>(i % 2 * 2 - 1);
        leaflet.shade = 0.9F + 0.2F * uniform(2, 0, i);
        design.blades.push_back(leaflet);
    }
    design.stalks = {{{0, 0}, {0, 1 - length}, 0.008F, false}};
    return design;
}

struct Comb {
    int count;
    float length;
    float half_width;
    float first_angle;
    float last_angle;
    float disorder;  // Needles stand all round their shoot, so seen flat they vary.
    float stalk_length;
};

// Narrow blades in two rows along a shoot.
LeafDesign comb(const LeafLook& look, const Comb& own, bool woody) {
    LeafDesign design;
    const int count = count_or(look, own.count);
    for (int i = 0; i < count; ++i) {
        const Key draws = derive(3, 0, i);
        const float along = fraction(i, count);
        const float turned = 1 - own.disorder * square(unit_field(draws, 0));
        const float fullness = woody ? 1 : 0.3F + 0.7F * std::sin(kPi * mix(0.17F, 0.97F, along));
        design.blades.push_back(with_tip(
            {.origin = {0, own.stalk_length * along},
             .angle = static_cast<float>(i % 2 * 2 - 1) *
                      mix(own.first_angle, own.last_angle, along * along * along) * turned *
                      (1 + 0.2F * look.base),
             .length = own.length * fullness * (0.9F + 0.2F * unit_field(draws, 1)),
             .half_width = own.half_width * slimness(look),
             .widest = 0.35F,
             .base_power = 0.3F,
             .tip_power = 0.6F,
             .midrib = woody ? 0 : 0.25F,
             .shade = 0.75F + 0.35F * unit_field(draws, 2) + (woody ? 0.3F * along : 0.1F)},
            look));
    }
    design.stalks = {{{0, 0}, {0, own.stalk_length}, woody ? 0.009F : 0.006F, woody}};
    return design;
}

LeafDesign blossom(const LeafLook& look) {
    LeafDesign design;
    const int petals = count_or(look, 5);
    const Vec2 heart(0, 0.5F);
    for (int i = 0; i < petals; ++i) {
        const Blade petal{
            .origin = heart,
            .angle = kTau * static_cast<float>(i) / static_cast<float>(petals),
            .length = 0.5F,
            .half_width = std::min(0.19F, 1.1F / static_cast<float>(petals)) * slimness(look),
            .widest = 0.62F,
            .base_power = 0.9F,
            .tip_power = 0.42F,
            .midrib = 0,
            .shade = 0.94F + 0.1F * uniform(4, 0, i)};
        design.blades.push_back(with_tip_and_base(petal, look));
    }
    constexpr int kStamens = 14;
    for (int i = 0; i < kStamens; ++i) {
        const Blade stamen{.angle = kTau * static_cast<float>(i) / kStamens};
        design.stalks.push_back({heart,
                                 heart + stamen.direction() * (0.09F + 0.07F * uniform(5, 0, i)),
                                 0.011F, false});
    }
    return design;
}

// A cord of overlapping scales that branches in one plane, as a thuja's does.
LeafDesign scale_spray(const LeafLook& look) {
    const Blade cord{.half_width = 0.023F * slimness(look),
                     .widest = 0.75F,
                     .base_power = 0.12F,
                     .tip_power = 0.4F,
                     .midrib = 0};
    LeafDesign design{{with_tip(cord, look)}};
    std::size_t first = 0;
    for (int order = 0; order < 2; ++order) {
        const std::size_t last = design.blades.size();
        for (; first < last; ++first) {
            const Blade parent = design.blades[first];
            const int count =
                order == 0 ? count_or(look, 11) : static_cast<int>(parent.length * 14);
            for (int i = 0; i < count; ++i) {
                const Key draws = derive(first, 7, i);
                const float along = mix(0.12F, 0.88F, fraction(i, count));
                Blade& side = design.blades.emplace_back(parent);
                side.origin += parent.direction() * (parent.length * along);
                side.angle += static_cast<float>(i % 2 * 2 - 1) *
                              (0.66F + 0.15F * look.base + 0.1F * signed_field(draws, 0));
                side.length *= 0.52F * (1.05F - 0.8F * along) * (1 + 0.2F * signed_field(draws, 1));
                side.shade *= 1.08F + 0.12F * signed_field(draws, 2);
            }
        }
    }
    for (Blade& blade : design.blades)
        blade.teeth = look.teeth > 0 ? look.teeth : 1 + round_to_int(30 * blade.length);
    return design;
}

// A wedge with radiating veins, a wavy edge and a cleft in its middle.
LeafDesign ginkgo(const LeafLook& look) {
    LeafDesign design = palmate(look, 26, 1.0F, 0.92F,
                                {.half_width = 0.075F,
                                 .widest = 0.93F,
                                 .base_power = 1.1F,
                                 .tip_power = 0.3F,
                                 .midrib = 0.3F},
                                0);
    for (Blade& blade : design.blades) blade.angle += std::copysign(0.1F, blade.angle);
    design.webbing = 0.05F;
    design.unevenness = 0.2F;
    return design;
}

// Slender lobes that are joined at their feet, as a Japanese maple's are.
LeafDesign star(const LeafLook& look) {
    LeafDesign design = palmate(look, 7, 2.0F, 0.42F,
                                {.half_width = 0.115F,
                                 .widest = 0.45F,
                                 .base_power = 0.6F,
                                 .tip_power = 1.6F,
                                 .side_veins = 7},
                                0);
    design.webbing = 0.03F;
    return design;
}

LeafDesign blades_of(const LeafLook& look) {
    const Blade maple{.half_width = 0.17F,
                      .widest = 0.52F,
                      .base_power = 0.7F,
                      .tip_power = 1.4F,
                      .side_veins = 5};
    // clang-format off
    switch (look.shape) {
        case LeafShape::drawn:
        case LeafShape::oval: return pinnate(look, {.side_veins = 8}, 0, 0.45F, 0);
        case LeafShape::triangle: return pinnate(look, {.half_width = 0.42F, .widest = 0.16F, .base_power = 0.7F, .tip_power = 0.95F, .shoulders = 0.04F, .side_veins = 7}, 0, 0.45F, 0);
        case LeafShape::hexagon: return pinnate(look, {.half_width = 0.33F, .widest = 0.3F, .base_power = 1, .tip_power = 1, .shoulders = 0.4F, .side_veins = 6}, 0, 0.45F, 0);
        case LeafShape::lance: return pinnate(look, {.half_width = 0.1F, .widest = 0.35F, .base_power = 0.8F, .tip_power = 1.1F, .side_veins = 14}, 0, 0.45F, 0);
        case LeafShape::heart: return pinnate(look, {.half_width = 0.5F, .widest = 0.38F, .base_power = 0.45F, .tip_power = 1.15F, .notch = 0.3F, .side_veins = 6}, 0, 0.3F, 0);
        case LeafShape::three_lobed_oak: return pinnate(look, {.half_width = 0.38F, .widest = 0.55F, .base_power = 1.1F}, 3, 0.55F, 0);
        case LeafShape::black_oak: return pinnate(look, {.half_width = 0.41F, .widest = 0.66F, .base_power = 0.95F, .tip_power = 0.8F}, 7, 0.66F, 0.38F);
        case LeafShape::three_lobed_maple: return palmate(look, 3, 0.85F, 0.78F, maple, 0.36F);
        case LeafShape::five_lobed_maple: return palmate(look, 5, 1.7F, 0.5F, maple, 0.36F);
        case LeafShape::fan: return palmate(look, 36, 1.95F, 0.72F, {.half_width = 0.036F, .widest = 0.55F, .base_power = 0.8F, .tip_power = 1.1F, .midrib = 0.4F}, 0);
        case LeafShape::three_leaflets: return leaflets(look);
        case LeafShape::needles: return comb(look, {110, 0.2F, 0.011F, 1.05F, 0.45F, 0.75F, 0.83F}, true);
        case LeafShape::needle_tuft: return comb(look, {90, 0.52F, 0.0085F, 1.0F, 0.4F, 0.95F, 0.5F}, true);
        case LeafShape::frond: return comb(look, {110, 0.2F, 0.0062F, 1.15F, 0.4F, 0.1F, 0.94F}, false);
        case LeafShape::blossom: return blossom(look);
        case LeafShape::ivy: return palmate(look, 5, 1.95F, 0.52F, {.half_width = 0.29F, .widest = 0.36F, .base_power = 0.5F, .tip_power = 1.1F, .side_veins = 4, .midrib = 1.6F}, 0);
        case LeafShape::ginkgo: return ginkgo(look);
        case LeafShape::star: return star(look);
        case LeafShape::fingered: return palmate(look, 7, 2.0F, 0.5F, {.half_width = 0.16F, .widest = 0.72F, .base_power = 1.5F, .tip_power = 0.85F, .side_veins = 14}, 0);
        case LeafShape::scale_spray: return scale_spray(look);
    }
    // clang-format on
    return {};
}

}  // namespace

float Blade::half_width_at(float t) const {
    if (t <= 0 || t >= 1) return 0;
    const bool rising = t < widest;
    const float from_end =
        rising ? t / widest : std::min((1 - t) / (1 - widest - std::max(shoulders, 0.F)), 1.F);
    const float profile = shoulders >= 0 ? from_end : from_end * (2 - from_end);
    return half_width * std::pow(profile, rising ? base_power : tip_power);
}

LeafDesign design_leaf(const LeafLook& look) {
    LeafDesign design = blades_of(look);
    design.tooth_depth = look.tooth_depth;
    const Petiole own = design.stalks.empty() || look.shape == LeafShape::blossom
                            ? Petiole{.half_width = kPetioleHalfWidth}
                            : design.stalks[0];
    if (look.stalk > 0)
        design.stalks.push_back({{0, -look.stalk}, {0, 0.02F}, own.half_width, own.woody});
    return design;
}

}  // namespace tw
