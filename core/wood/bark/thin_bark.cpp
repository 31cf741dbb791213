// Thin bark that stretches, peels or flakes. The numbers are matched to photographs.
#include "core/wood/bark/bark_pattern.h"

namespace tw {
namespace {

// Pores that the girth has drawn out into dashes. About `share` of the cells have one.
[[gnu::always_inline]] inline float lenticel_at(Vec2 uv, Cells cells, float share, float ragged,
                                                unsigned seed) {
    const Cell pore = cell_noise(uv, cells, seed);
    const Vec2 half_size(0.12F + 0.42F * redrawn(pore.random, 11),
                         0.13F + 0.12F * redrawn(pore.random, 31));
    return smoothstep(1, 0.65F, glm::length(pore.offset / half_size) + ragged) *
           smoothstep(1 - share, 1.15F - share, pore.random);
}

// Sheets fall off along curved edges, and what they uncover darkens from year to year.
Patch flaking_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {4, 3}, {0.09F, 0.12F}, 120);
    const float grit = fractal_noise(uv, scale.cells(13, 11), 3, 123);
    const float stain = fractal_noise(uv, scale.cells(2, 0.9F), 4, 127);
    const Cell bite = cell_noise(p, scale.cells(4, 2.4F), 124);
    const Chip chip = chip_at(p, scale.cells(7, 4.5F), 129);
    const float scallop = glm::length(bite.offset) - 0.42F;
    const float broad = noise(p, scale.cells(0.3F, 0.2F), 128);
    // Each is how far inside that year's sheet the point is.
    const auto sheet = [&](float size, unsigned seed) __attribute__((always_inline)) {
        return fractal_noise(p, scale.cells(size, 0.62F * size), 2, seed) + 0.32F * scallop +
               0.035F * grit;
    };
    const float last = sheet(1.5F, 121) + 0.1F + 0.4F * broad;
    const float older = sheet(1.25F, 122) - 0.12F + 0.4F * broad;
    const float oldest = sheet(1.7F, 125) - 0.62F + 0.46F * scale.marks * scale.age + 0.6F * broad +
                         0.1F * chip.height;
    const auto cover = [](float inside) { return smoothstep(0, 0.014F, inside); };
    const auto shadow = [&](float inside) {
        return smoothstep(-0.09F, 0, inside) * (1 - cover(inside));
    };
    const float crack = 0.5F * chip.gap * cover(oldest);
    const auto topmost = [&](float fresh, float one, float two, float three) {
        return mix(mix(mix(fresh, one, cover(last)), two, cover(older)), three, cover(oldest));
    };
    // A sheet comes loose on one side first.
    const float loose = smoothstep(-0.05F, 0.35F, stain - bite.offset.y);
    const float rims =
        loose * (mix(mix(0.15F * shadow(last), 0.F, cover(older)) + 0.25F * shadow(older), 0.F,
                     cover(oldest)) +
                 0.5F * shadow(oldest));
    const float depth_in = topmost(0.F, last, older, oldest);
    return {topmost(0.15F, 0.33F, 0.55F, 0.85F) +
                0.15F * loose * smoothstep(0.15F, 0, depth_in) * cover(depth_in) - 0.3F * crack +
                0.1F * stain + grit * topmost(0.02F, 0.03F, 0.045F, 0.08F) +
                0.14F * chip.height * cover(oldest),
            saturate((topmost(0.F, 0.32F, 0.6F, 0.68F) + 0.35F * depth_in +
                      0.2F * bite.random * cover(older)) *
                         saturate(0.35F + scale.marks) +
                     0.3F * stain + rims + crack),
            topmost(1.3F, 1.05F, 1.02F, 0.9F + 0.25F * chip.random) + 0.14F * stain +
                grit * topmost(0.16F, 0.26F, 0.36F, 0.6F) - 0.35F * rims,
            topmost(0.1F, 0.04F, -0.2F, 0.32F) + 0.2F * stain};
}

// Small flakes as thin as paper curl up and blow away.
Patch papery_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {4, 4}, {0.06F, 0.08F}, 191);
    const float grit = fractal_noise(uv, scale.cells(20, 18), 2, 193);
    const Chip chip = chip_at(p, scale.cells(7, 5), 194);
    const float broad = fractal_noise(p, scale.cells(0.9F, 0.5F), 3, 195);
    const Lamina paper =
        lamina_at(fractal_noise(p, scale.cells(2.6F, 1.7F), 2, 196) + 0.22F * chip.height, 2.4F);
    const float cork =
        smoothstep(0.02F, 0.05F,
                   broad + 0.16F * chip.height + 0.25F * paper.level - 0.5F + 0.6F * scale.marks);
    const float curl = smoothstep(0.3F, 0.6F, chip.height) * smoothstep(0, 0.4F, paper.random);
    return {
        0.45F + 0.22F * paper.level + 0.3F * cork + 0.2F * curl +
            (0.05F + 0.12F * cork) * chip.height + 0.02F * grit,
        saturate(0.6F * paper.rim + (0.22F + 0.6F * cork) * chip.gap + 0.55F * cork),
        1 + 0.28F * paper.random + 0.2F * chip.random + 0.25F * grit + 0.7F * curl + 0.2F * broad,
        -0.08F - 0.45F * paper.level - 0.55F * cork - 0.2F * curl + 0.1F * paper.random};
}

// Papery bands lift and curl. Dark lenticels lie across them, and black cork breaks through.
Patch peeling_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {0.9F, 1.3F}, {0.12F, 0.03F}, 131);
    const float ragged = fractal_noise(uv, scale.cells(9, 11), 3, 133);
    const Chip tear = chip_at(p, scale.cells(5, 9), 139);
    const Lamina band =
        lamina_at(fractal_noise(p, scale.cells(0.45F, 2.4F), 3, 134) + 0.07F * tear.height, 2);
    const float dash = lenticel_at(p, scale.cells(2.4F, 17), 0.42F, 0.35F * ragged, 135);
    const float streaks = fractal_noise(p, scale.cells(1.5F, 19), 2, 137);
    const Cell eye = cell_noise(p, scale.cells(0.9F, 1.5F), 136);
    const float patch = fractal_noise(p, scale.cells(0.5F, 0.7F), 3, 138);
    const float reach = scale.marks * mix(0.9F, 1.1F, scale.age) *
                        (1.25F * square(square(eye.random)) + 0.7F * patch);
    const float scarring = 0.8F * reach - 0.1F - 0.75F * std::abs(eye.offset.x) -
                           1.5F * std::abs(eye.offset.y) + 0.17F * ragged + 0.16F * tear.height +
                           0.26F * streaks + 0.2F * band.level;
    const float scar = smoothstep(-0.015F, 0.02F, scarring);
    const float stain =
        saturate(smoothstep(-0.4F, 0, scarring) * (0.6F + ragged + streaks) +
                 smoothstep(-0.25F, 0.55F, patch) * (0.85F + 1.2F * streaks + 0.6F * ragged));
    const float fresh = smoothstep(-0.4F, -0.5F, band.level);
    return {0.45F + 0.2F * band.level + 0.15F * band.rim + 0.13F * dash + 0.06F * streaks +
                scar * (0.3F * ragged + 0.25F * tear.height + 0.25F),
            saturate(mix(0.85F * dash + 0.55F * stain * (1 - 0.7F * fresh) + 0.4F * band.rim,
                         0.95F - 0.08F * ragged - 0.05F * tear.height + 0.1F * tear.gap, scar)),
            0.95F + 0.06F * band.random + 0.13F * streaks + 0.1F * ragged - 0.4F * scar * tear.gap,
            0.26F * fresh + 0.25F * dash - 0.04F};
}

// A glossy skin, with bands of corky lenticels in the grooves' colour and strips that peel.
Patch banded_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {0.9F, 1.1F}, {0.1F, 0.045F}, 201);
    const float ragged = fractal_noise(uv, scale.cells(13, 12), 2, 203);
    const float band = noise(p, scale.cells(0.25F, 2.2F), 204);
    const float cork = std::max(
        lenticel_at(p, scale.cells(1.3F * (2 - scale.age), 9), 0.4F + 0.6F * band, 0.4F * ragged,
                    205),
        smoothstep(0, 0.05F, band + 0.2F * ragged - 0.85F + 0.6F * scale.marks * scale.age));
    const Lamina strip = lamina_at(fractal_noise(p, scale.cells(0.5F, 3.4F), 3, 206), 2);
    const float streaks = fractal_noise(p, scale.cells(1, 16), 2, 207);
    const float bloom = smoothstep(
        -0.25F, 0.35F, fractal_noise(p, scale.cells(0.8F, 1.6F), 4, 208) + 0.3F * streaks);
    return {
        0.4F + 0.2F * strip.level + 0.2F * band + 0.05F * streaks + cork * (0.3F + 0.25F * ragged),
        cork * (0.55F + 0.5F * ragged + 0.4F * streaks),
        0.9F + 0.5F * bloom + 0.2F * strip.random + 0.3F * streaks - 0.5F * strip.rim +
            (0.3F + 0.6F * cork) * ragged,
        0.25F * cork - 0.3F * strip.level + 0.1F * streaks - 0.6F * bloom * (1 - cork)};
}

// Thin and tight, with faint wrinkles across it, pale crusts and streaks from the rain.
Patch mottled_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {0.7F, 0.8F}, {0.16F, 0.1F}, 141);
    const float wrinkled = smoothstep(-0.5F, 0.5F, noise(uv, scale.cells(0.4F, 0.7F), 147));
    const float wrinkles = fractal_noise(p, scale.cells(1.1F, 6), 3, 143) * wrinkled;
    const float grit = fractal_noise(uv, scale.cells(17, 19), 2, 144);
    const float blotches = fractal_noise(uv, scale.cells(0.7F, 1), 5, 145);
    const float streaks = fractal_noise(p, scale.cells(1.6F, 0.2F), 3, 146);
    const float crease = smoothstep(0.07F, 0.01F, std::abs(wrinkles / (wrinkled + 0.01F))) *
                         smoothstep(0.1F, 0.5F, noise(p, scale.cells(1.3F, 2.5F), 142)) * wrinkled;
    const float pore = lenticel_at(p, scale.cells(10, 15), 0.45F + streaks, 0.3F * grit, 149);
    const float split =
        smoothstep(0.5F, 0.58F, fractal_noise(p, scale.cells(11, 1.8F), 2, 148) + 0.3F * streaks) *
        scale.age;
    // A crust of lichen has a dark line where it meets the bare bark.
    const float inside = blotches + 0.09F * grit + 0.15F * scale.marks - 0.33F;
    const float crust = smoothstep(0, 0.012F, inside);
    const float margin = smoothstep(-0.03F, -0.005F, inside) * (1 - crust);
    const float film = smoothstep(-0.25F, -0.3F, blotches + 0.45F * grit + 0.3F * wrinkles);
    return {0.55F + 0.24F * wrinkles + 0.035F * grit + 0.25F * streaks + 0.05F * crust +
                0.1F * blotches + 0.09F * pore - 0.2F * split - 0.16F * crease,
            saturate(0.7F * split + 0.6F * pore + 0.4F * film + 0.7F * crease + 0.45F * margin +
                     (0.2F + scale.marks) * smoothstep(0, 0.7F, streaks + 0.3F * grit)),
            0.98F + 0.1F * wrinkles + 0.34F * grit - 0.2F * crease +
                (0.2F + 0.5F * scale.marks) * crust * (1 + 1.5F * grit),
            0.14F * film - 0.1F * crust + 0.2F * pore};
}

// Thin bark with horizontal pores, and the dark scars of an aspen.
Patch smooth_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {0.8F, 1.4F}, {0.14F, 0.04F}, 21);
    const float ragged = fractal_noise(uv, scale.cells(4, 9), 3, 26);
    const float dash = lenticel_at(p, scale.cells(2, 7), 0.55F, 0.3F * ragged, 23);
    const float bands = fractal_noise(p, scale.cells(0.3F, 2.6F), 4, 24);
    const Cell eye = cell_noise(p, scale.cells(0.3F, 0.55F), 25);
    const float reach = scale.marks * scale.age * smoothstep(0.15F, 1, eye.random);
    const float diamond = std::abs(eye.offset.x) + 1.7F * std::abs(eye.offset.y) + 0.15F * ragged;
    const float scar =
        smoothstep(0.01F, -0.02F, diamond - 0.62F * reach + 0.08F) * saturate(8 * reach);
    const float streak =
        smoothstep(0.07F, 0.12F, bands + 0.4F * ragged - 0.85F + 0.5F * scale.marks) *
        saturate(4 * scale.marks);
    return {0.5F + 0.1F * bands + 0.2F * dash + scar * (0.5F * ragged - 0.25F) + 0.03F * ragged,
            saturate((0.45F + 0.5F * scale.marks) * dash + scar * (0.95F - 0.15F * ragged) +
                     0.8F * streak),
            1 + 0.14F * bands + 0.1F * ragged +
                0.16F * fractal_noise(uv, scale.cells(0.6F, 0.6F), 3, 27)};
}

}  // namespace

BarkPattern thin_pattern(BarkKind kind) {
    switch (kind) {
        case BarkKind::flaking: return {pattern_of<flaking_bark>, 0.1F, 0.08F, 1.2F};
        case BarkKind::papery: return {pattern_of<papery_bark>, 0.15F, 0.08F, 1.2F};
        case BarkKind::peeling: return {pattern_of<peeling_bark>, 0.035F, 0.2F, 1.2F};
        case BarkKind::banded: return {pattern_of<banded_bark>, 0.16F, 0.3F, 1.3F};
        case BarkKind::mottled: return {pattern_of<mottled_bark>, 0.06F, 0.16F, 1.2F};
        default: return {pattern_of<smooth_bark>, 0.05F, 0.16F, 1.2F};
    }
}

}  // namespace tw
