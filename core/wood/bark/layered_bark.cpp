#include "core/wood/bark/layered_bark.h"

#include "core/base/key.h"
#include "core/base/trig.h"

namespace tw {
namespace {

Cells cells_of(int count, float across, float along) {
    return glm::max(Cells(Vec2(across, along) * static_cast<float>(count)), 1);
}

// Thin sheets of bark, or laminae, lie one on another, and each has broken away along a contour of
// the noise.
struct Lamina {
    float level;   // About -1 to 1, in steps.
    float random;  // From -1 to 1, and the same over one sheet.
    float rim;     // 1 in the shadow of the sheet above.
};

Lamina lamina_at(float noise, float sheets) {
    const float step = std::floor(noise * sheets);
    const float within = noise * sheets - step;
    return {(step + smoothstep(0.85F, 1, within)) / sheets,
            signed_uniform(static_cast<int>(step) + 64, 1),
            smoothstep(0.7F, 0.92F, within) * smoothstep(1, 0.92F, within)};
}

// Cork weathers into small chips, each at its own height and tilt.
struct Chip {
    float height;  // About -1 to 1.
    float random;
    float gap;  // 1 between two, where that has opened.
};

Chip chip_at(Vec2 uv, Cells cells, unsigned seed) {
    const Cell cell = cell_noise(uv, cells, seed);
    const Vec2 tilt = 2.F * glm::fract(cell.random * Vec2(17, 43)) - 1.F;
    const float gap =
        smoothstep(0.16F, 0, cell.edge) * smoothstep(-0.3F, 0.3F, noise(uv, cells, seed + 1));
    return {1.2F * cell.random - 0.6F + glm::dot(tilt, cell.offset) - 0.8F * gap,
            2 * glm::fract(7 * cell.random) - 1, gap};
}

// Long ridges part and meet. Finer furrows split them lengthwise, and cracks break them into
// blocks.
Patch ridged_bark(Vec2 uv, int count, float marks) {
    const auto n = static_cast<float>(count);
    const Vec2 p = warped(uv, cells_of(count, 1.1F, 0.9F), Vec2(0.24F, 0.25F) / n, 101);
    const Vec2 ragged = warped(uv, cells_of(count, 5, 4), Vec2(0.05F, 0.09F) / n, 109);
    const float grit = fractal_noise(uv, cells_of(count, 11, 8), 2, 104);
    const Chip block = chip_at(p, cells_of(count, 1.9F, 1), 107);
    const Chip chip = chip_at(ragged, cells_of(count, 5.5F, 2.4F), 111);
    const Cell ridge = cell_noise(p, cells_of(count, 1.25F, 0.24F), 105);
    const float split = smoothstep(
        0.3F, 0, cell_noise(p, cells_of(count, 2.7F, 0.45F), 106).edge + 0.1F * chip.height);
    const float crest = smoothstep(
        -0.2F, 0.52F,
        ridge.edge +
            0.9F * square(ridge.offset.y) * smoothstep(0.4F, 0.1F, std::abs(ridge.offset.x)) +
            0.11F * block.height + 0.07F * chip.height);
    const float height = crest * (0.86F + 0.17F * marks * block.height - 0.22F * split) +
                         0.065F * chip.height + 0.03F * grit;
    return {height,
            saturate(0.93F * smoothstep(0.6F, 0.08F, height) + 0.5F * marks * block.gap +
                     0.25F * chip.gap + 0.15F * split),
            0.55F + 0.5F * height + 0.14F * block.random + 0.17F * chip.random + 0.4F * grit,
            0.4F * smoothstep(0.85F, 0.45F, height) - 0.05F + 0.08F * chip.random};
}

// Long plates between uneven fissures, each a stack of thin scales.
Patch scaly_bark(Vec2 uv, int count, float marks) {
    const auto n = static_cast<float>(count);
    const Vec2 p = warped(uv, cells_of(count, 1.5F, 1), Vec2(0.2F, 0.3F) / n, 111);
    const Vec2 ragged = warped(uv, cells_of(count, 5, 4), Vec2(0.09F, 0.14F) / n, 117);
    const Cell plate = cell_noise(p, cells_of(count, 1.15F, 0.34F), 113);
    const float grit = fractal_noise(uv, cells_of(count, 13, 9), 2, 114);
    const Chip scale = chip_at(ragged, cells_of(count, 3, 1.6F), 115);
    const Chip flake = chip_at(ragged, cells_of(count, 7, 4), 119);
    // Fissures are wide where they run with the grain, and may all but close.
    const float width = (0.05F + 0.7F * std::abs(plate.offset.x)) *
                            (1 + 0.6F * noise(uv, cells_of(count, 0.8F, 0.5F), 116)) +
                        0.04F;
    const float wall =
        saturate((plate.edge + 0.09F * scale.height + 0.04F * flake.height + 0.02F) / width);
    const float face = wall + 0.045F * sin_cos(4 * kTau * wall).sin;
    return {face * (0.66F + 0.2F * plate.random + 0.2F * marks * scale.height) +
                0.075F * marks * flake.height + 0.02F * grit,
            saturate(0.92F * smoothstep(0.7F, 0.05F, face) +
                     marks * (0.7F * scale.gap + 0.35F * flake.gap)),
            0.6F + 0.25F * face + 0.25F * plate.random +
                marks * (0.33F * scale.random + 0.25F * flake.random) + 0.35F * grit,
            0.3F * smoothstep(1, 0.6F, face) - 0.3F * scale.height - 0.12F * flake.height};
}

Patch flaking_bark(Vec2 uv, int count, float marks) {
    const Lamina patch = lamina_at(fractal_noise(uv, cells_of(count, 0.9F, 0.5F), 4, 121), 2.6F);
    const Lamina paper = lamina_at(fractal_noise(uv, cells_of(count, 3, 2), 3, 122), 2);
    const float grit = fractal_noise(uv, cells_of(count, 8, 6), 3, 123);
    return {0.55F + 0.3F * patch.level + 0.2F * paper.level + 0.04F * grit,
            0.6F * patch.rim + 0.45F * paper.rim +
                0.75F * square(marks) * smoothstep(0.05F, 0.35F, patch.level),
            1 + marks * (0.35F * patch.random - 0.3F * patch.level) + 0.12F * paper.random +
                0.22F * grit,
            -0.3F * patch.level + 0.08F * paper.random};
}

// Papery bands lift and curl. Dark lenticels and ragged black scars lie across them.
Patch peeling_bark(Vec2 uv, int count, float marks) {
    const Vec2 p = warped(uv, {5, 8}, {0.02F, 0.005F}, 131);
    const float ragged = fractal_noise(uv, cells_of(count, 5, 7), 3, 133);
    const Lamina band = lamina_at(fractal_noise(p, cells_of(count, 0.5F, 2.6F), 4, 134), 2.2F);
    const Cell pore = cell_noise(p, cells_of(count, 2, 12), 135);
    const float dash =
        smoothstep(1, 0.55F, glm::length(pore.offset / Vec2(0.1F + 0.45F * pore.random, 0.17F))) *
        smoothstep(0.3F, 0.7F, pore.random);
    const float streaks = fractal_noise(p, cells_of(count, 1.5F, 14), 3, 137);
    const float scarring = fractal_noise(p, cells_of(count, 0.7F, 2.4F), 4, 136) + 0.25F * ragged +
                           0.2F * streaks - 0.8F + 0.62F * marks;
    const float scar = smoothstep(-0.09F, 0.07F, scarring);
    const float stain = saturate(smoothstep(-0.6F, 0, scarring) * (0.7F + ragged) +
                                 0.8F * smoothstep(0, 0.6F, fractal_noise(uv, {5, 4}, 4, 138)));
    return {
        0.6F + 0.2F * band.level + 0.3F * band.rim + 0.15F * dash + 0.1F * streaks +
            scar * (0.7F * ragged + 0.2F),
        saturate(0.75F * dash + scar * (0.93F - 0.14F * ragged) + 0.38F * stain + 0.45F * band.rim),
        0.92F + 0.07F * band.random + 0.2F * streaks + 0.14F * ragged,
        0.22F * smoothstep(-0.2F, -0.6F, band.level) - 0.03F};
}

// Thin and tight, with fine wrinkles across it, pale blotches and streaks from the rain.
Patch mottled_bark(Vec2 uv, int count, float marks) {
    const Vec2 p = warped(uv, {4, 5}, {0.02F, 0.012F}, 141);
    const float wrinkles = fractal_noise(p, cells_of(count, 0.6F, 6), 3, 143);
    const float grit =
        fractal_noise(warped(uv, {24, 24}, Vec2(0.008F), 149), cells_of(count, 9, 11), 2, 144);
    const float blotches = fractal_noise(uv, cells_of(count, 0.9F, 1.1F), 5, 145);
    const float streaks = fractal_noise(p, cells_of(count, 2, 0.25F), 4, 146);
    const float crease =
        smoothstep(0.07F, 0, std::abs(wrinkles)) * smoothstep(0.1F, 0.5F, noise(uv, {4, 7}, 147));
    const float split = smoothstep(0.45F, 0.7F, fractal_noise(p, cells_of(count, 7, 1.5F), 2, 148));
    return {0.6F + 0.3F * wrinkles + 0.07F * grit + 0.3F * streaks + 0.3F * blotches -
                0.3F * (crease + split),
            saturate(0.5F * crease + 0.45F * split + marks * smoothstep(0.05F, 0.6F, streaks)),
            0.92F + 0.2F * wrinkles + 0.45F * grit +
                marks * (1.1F * smoothstep(0.24F, 0.27F, blotches + 0.08F * grit) -
                         0.7F * smoothstep(-0.15F, -0.35F, blotches + 0.2F * grit)),
            -0.1F * blotches};
}

// Long cords of fibre, which have weathered grey where they stand out and shred into strips.
Patch shaggy_bark(Vec2 uv, int count, float marks) {
    const auto n = static_cast<float>(count);
    const Vec2 p = warped(uv, cells_of(count, 0.8F, 0.4F), Vec2(0.3F, 0.1F) / n, 151);
    const Cell cord = cell_noise(p, cells_of(count, 1.1F, 0.13F), 153);
    const Chip strip = chip_at(p, cells_of(count, 6, 0.5F), 154);
    const Chip shred = chip_at(p, cells_of(count, 17, 1.5F), 156);
    const float fibres = fractal_noise(p, cells_of(count, 20, 2), 2, 158);
    const float grit = fractal_noise(uv, cells_of(count, 14, 10), 2, 159);
    const float crest = smoothstep(-0.1F, 0.6F, cord.edge + 0.12F * strip.height);
    const float height = 0.72F * crest + marks * (0.2F * strip.height + 0.1F * shred.height) +
                         0.06F * fibres + 0.08F;
    return {height,
            saturate(0.9F * smoothstep(0.5F, 0.05F, height) + 0.6F * strip.gap + 0.45F * shred.gap),
            0.6F + 0.4F * height + 0.2F * strip.random + 0.22F * shred.random + 0.5F * fibres +
                0.3F * grit,
            0.35F - 0.9F * smoothstep(0.45F, 0.95F, height + 0.2F * cord.random - 0.1F) +
                0.15F * strip.random};
}

// The stubs of cut fronds overlap in two crossing spirals, with fibre between them.
Patch booted_bark(Vec2 uv, int count, float marks) {
    const auto n = static_cast<float>(count);
    const Vec2 p =
        warped(uv, cells_of(count, 1, 1), Vec2(0.12F, 0.16F) / n, 161) * Vec2(std::ceil(n / 2), n);
    const Vec2 within = glm::fract(Vec2(p.y + p.x, p.y - p.x));
    const float ragged = fractal_noise(uv, cells_of(count, 6, 2), 3, 163);
    const float fibres = fractal_noise(uv, cells_of(count, 12, 1.5F), 2, 164);
    const float out = (within.x + within.y) / 2;
    const float stub =
        smoothstep(0.97F, 0.8F, std::max(within.x, within.y) + 0.15F * marks * ragged) *
        smoothstep(0, 0.12F, std::min(within.x, within.y));
    const float cut = smoothstep(0.55F, 0.62F, out + 0.1F * ragged);
    return {stub * (0.25F + std::min(out, 0.62F) * 1.15F) + 0.06F * fibres,
            saturate(0.9F * (1 - stub) + 0.75F * smoothstep(0.45F, 0.05F, out) + 0.2F * ragged),
            0.75F + 0.4F * cut + 0.55F * fibres * (1 - cut) + 0.35F * ragged +
                0.4F * noise(uv, cells_of(count, 1, 1.5F), 165),
            0.25F - 0.45F * cut};
}

// Pleats, with a star of spines at each of the areoles along their crests, and corky scars.
Patch spiny_skin(Vec2 uv, int count, float marks) {
    constexpr float kAreolesAPleat = 3;  // In a length of it that equals its width.
    const auto n = static_cast<float>(count);
    const float across = (uv.x + 0.008F * noise(uv, {3, 2}, 171)) * n;
    const Vec2 offset(
        glm::fract(across) - 0.5F,
        (glm::fract(uv.y * n * kAreolesAPleat + 0.37F * std::floor(glm::mod(across, n))) - 0.5F) /
            kAreolesAPleat);
    const float crest = 1 - 2 * std::abs(offset.x);
    const float reach = glm::length(offset);
    const float rays = std::abs(std::sin(5.5F * std::atan2(offset.y, offset.x) +
                                         3 * noise(uv, cells_of(count, 2, 4), 172)));
    const float spine = smoothstep(0.016F, 0.004F, rays * reach / 5.5F + 0.04F * reach) * marks;
    const float felt = smoothstep(0.07F, 0.04F, reach);
    const float blotches = fractal_noise(uv, {5, 3}, 5, 173);
    const float cork = smoothstep(0.42F, 0.5F, blotches + 0.15F * crest);
    return {std::pow(crest, 0.75F) * 0.9F + 0.08F * felt,
            saturate(0.8F * smoothstep(0.6F, 0, crest) + 0.6F * felt + 0.45F * cork),
            0.95F + 1.7F * spine + 0.4F * blotches +
                0.15F * fractal_noise(uv, cells_of(count, 9, 9), 2, 174),
            0.35F * blotches + 1.1F * cork + 0.5F * spine};
}

}  // namespace

const Pattern kRidgedBark = pattern_of<ridged_bark>;
const Pattern kScalyBark = pattern_of<scaly_bark>;
const Pattern kFlakingBark = pattern_of<flaking_bark>;
const Pattern kPeelingBark = pattern_of<peeling_bark>;
const Pattern kMottledBark = pattern_of<mottled_bark>;
const Pattern kShaggyBark = pattern_of<shaggy_bark>;
const Pattern kBootedBark = pattern_of<booted_bark>;
const Pattern kSpinySkin = pattern_of<spiny_skin>;

}  // namespace tw
