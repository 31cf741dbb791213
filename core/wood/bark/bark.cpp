#include "core/wood/bark/bark.h"

#include "core/wood/bark/bark_pattern.h"

namespace tw {
namespace {

BarkPattern pattern_for(BarkKind kind) {
    using enum BarkKind;
    constexpr std::array kThin{smooth, flaking, peeling, mottled, banded, papery};
    return is_regular(kind)                      ? regular_pattern(kind)
           : std::ranges::count(kThin, kind) > 0 ? thin_pattern(kind)
                                                 : fissured_pattern(kind);
}

// The mean height around each place, on a grid of so many cells.
Grid<float> surroundings_of(const Grid<Patch>& patches, glm::ivec2 cells) {
    constexpr int kTaps = 4;
    const Vec2 step = Vec2(patches.width, patches.height) / Vec2(cells);
    return paint(cells.x, cells.y, [&](int x, int y) {
        float sum = 0;
        for (int tap = 0; tap < kTaps * kTaps; ++tap) {
            const glm::ivec2 within(tap % kTaps, tap / kTaps);
            const glm::ivec2 at((Vec2(x, y) + (Vec2(within) - 0.5F) / 2.F) * step);
            sum += patches.wrapped(at.x, at.y).height;
        }
        return sum / (kTaps * kTaps);
    });
}

Patch twig_skin(Vec2 uv, const PatternScale& /*scale*/) {
    const float streaks = fractal_noise(uv, {56, 7}, 2, 81);
    const float wrinkles = noise(uv, {9, 70}, 84);
    const Cell cell = cell_noise(uv, {26, 17}, 82);
    const float pore = smoothstep(0.2F, 0.09F, glm::length(cell.offset * Vec2(0.9F, 1.2F))) *
                       smoothstep(0.3F, 0.6F, cell.random);
    // The outer skin dies, and turns grey in patches.
    const float bloom = smoothstep(0, 0.4F, fractal_noise(uv, {7, 3}, 4, 83) + 0.3F * streaks);
    // Where a bud's scales were, it is ringed.
    const float rings =
        smoothstep(0.05F, 0.02F, std::abs(uv.y - 0.5F + 0.05F * noise(uv, {3, 1}, 85))) *
        (zigzag(42 * uv.y + 0.5F * wrinkles) - 0.75F);
    // It splits into a fine net as the twig thickens.
    const Chip chip = chip_at(uv + Vec2(0.004F * wrinkles, 0), {44, 11}, 86);
    const float split = chip.gap * (0.3F + 0.7F * bloom);
    return Patch{0.5F + 0.4F * rings + 0.25F * streaks + 0.4F * pore + 0.12F * wrinkles -
                     0.35F * split + 0.1F * chip.height,
                 0.15F + 0.65F * bloom,
                 0.85F + 0.2F * rings + 0.6F * streaks + 1.1F * pore + 0.3F * bloom +
                     0.25F * wrinkles - 0.6F * split + 0.2F * chip.random,
                 0.3F * pore};
}

struct Pigments {
    Vec3 ridge;
    Vec3 groove;
    Vec3 lichen{0};
    float flecks = 0;
};

// `depth` is in features. Hollows are painted darker, as no renderer could shade them all.
BarkMaps maps_of(const Grid<Patch>& patches, const Pigments& pigments, Vec2 features, float depth,
                 float relief) {
    constexpr float kCellsAFeature = 3;
    constexpr float kBleaching = 0.5F;
    constexpr float kNormalSteps = 20;
    const glm::ivec2 size(patches.width, patches.height);
    const Grid<float> around = surroundings_of(
        patches, glm::clamp(glm::ivec2(kCellsAFeature * features), glm::ivec2(1), size));
    const float occlusion = std::min(0.2F + 3.2F * depth, 1.4F);
    BarkMaps maps{{size.x, size.y},
                  {size.x, size.y},
                  {(size.x + 1) / 2, (size.y + 1) / 2},
                  0,
                  relief * depth / features};
    const Vec2 steepness = maps.depth * Vec2(size) / 2.F;
    for_each_row(size.y, [&](int y) {
        const Patch* row = &patches.at(0, y);
        const Patch* below = &patches.wrapped(0, y - 1);
        const Patch* above = &patches.wrapped(0, y + 1);
        for (int x = 0; x < size.x; ++x) {
            const auto& [height, groove, tone, warmth, fleck] = row[x];
            const float raised = height - bilinear(around, patches.uv_of(x, y), std::identity());
            const float lichen = saturate(7 * (fleck + raised + 0.5F * pigments.flecks - 0.74F)) *
                                 saturate(6 * pigments.flecks) * 0.45F;
            const Vec3 ridge = pigments.ridge * (1.F + Vec3(0.36F, -0.06F, -0.32F) * warmth);
            const Vec2 slope(
                row[x + 1 < size.x ? x + 1 : 0].height - row[(x > 0 ? x : size.x) - 1].height,
                above[x].height - below[x].height);
            const Vec3 normal = glm::normalize(Vec3(-slope * steepness, 1));
            // Edges that face up the stem are bleached, and those beneath stay dark.
            const float exposure =
                std::clamp(1.06F + occlusion * raised, 0.5F, 1.2F) * (1 + kBleaching * normal.y);
            maps.colour.at(x, y) = {
                to_srgb(mix(mix(ridge, pigments.lichen, lichen), pigments.groove, groove) *
                        (tone * exposure)),
                255};
            // Fewer steps make a far smaller file, and bark is too rough for them to show.
            maps.normal.at(x, y) = {
                encode_normal(
                    Vec3(glm::ivec3((normal + 1.F) * kNormalSteps + 0.5F)) / kNormalSteps - 1.F),
                255};
            const std::uint8_t grey = to_byte(height);
            if (x % 2 + y % 2 == 0) maps.height.at(x / 2, y / 2) = {{grey, grey, grey}, 255};
        }
    });
    return maps;
}

}  // namespace

BarkMaps paint_bark(const BarkLook& look, const SheetSize& size, Girth girth) {
    constexpr float kAgeOfLimb = 0.55F;
    constexpr float kReliefOfLimb = 0.6F;
    const BarkPattern pattern = pattern_for(look.kind);
    const bool is_limb = girth == Girth::limb;
    const Vec2 features =
        size.tiles * (static_cast<float>(look.features) * (is_limb ? pattern.limb_fineness : 1));
    BarkMaps maps =
        maps_of(pattern.paint(size.texels, {features, look.marks, is_limb ? kAgeOfLimb : 1}),
                {to_linear(look.colour), to_linear(look.groove_colour),
                 to_linear(look.lichen_colour), look.lichen},
                features, pattern.depth * (is_limb ? kReliefOfLimb : 1), look.relief);
    maps.polish = pattern.polish;
    return maps;
}

BarkMaps paint_twig_bark(Colour colour) {
    constexpr Vec2 kFeatures(12);
    constexpr int kSide = 256;
    static const Grid<Patch> patches = pattern_of<twig_skin>(glm::ivec2(kSide), {kFeatures});
    BarkMaps maps =
        maps_of(patches, {to_linear(colour), to_linear(colour).y * Vec3(1.3F, 1.3F, 1.0F)},
                kFeatures, 0.15F, 1);
    maps.polish = 0.06F;
    return maps;
}

BarkMaps paint_dead_wood() {
    const Grid<Patch> patches = paint_in_lanes({256, 384}, [](Vec2 uv) {
        const Vec2 p = uv + Vec2(0.02F * fractal_noise(uv, {3, 4}, 2, 91), 0);
        const float fibres = fractal_noise(p, {40, 4}, 3, 92);
        const float check = smoothstep(0.07F, 0.01F, std::abs(noise(p, {13, 2}, 93))) *
                            smoothstep(-0.25F, 0.25F, noise(uv, {7, 4}, 94));
        const float stain = fractal_noise(uv, {5, 4}, 4, 95);
        return Patch{0.6F + 0.22F * fibres - 0.5F * check, saturate(0.9F * check + 0.6F * stain),
                     1 + 0.55F * fibres, 0.5F * stain};
    });
    return maps_of(patches, {to_linear(rgb(0x6f685e)), to_linear(rgb(0x2b251f))}, {8, 16}, 0.12F,
                   1);
}

BarkMaps paint_end_grain() {
    constexpr int kSide = 256;
    constexpr float kRings = 17;
    const Grid<Patch> patches = paint(kSide, kSide, [](int x, int y) {
        const Vec2 uv = Vec2(x, y) / float{kSide};
        const Vec2 place = 2.F * uv - 1.F;
        const Vec2 from_pith = place - Vec2(0.08F, 0.03F) * (1 - glm::length(place));
        const Vec2 polar(std::atan2(from_pith.y, from_pith.x) / kTau + 0.5F,
                         glm::length(from_pith) / 4);
        const float out = 4 * polar.y * (1 + 0.06F * noise(polar, {5, 3}, 1));
        const float grit = fractal_noise(uv, {24, 24}, 3, 3);
        const float latewood =
            smoothstep(0.5F, 1, glm::fract(kRings * std::pow(out, 1.2F) + 0.15F * grit));
        const float check =
            smoothstep(0.05F * (1.5F - std::min(out, 1.F)), 0, std::abs(noise(polar, {5, 2}, 2))) *
            smoothstep(0.8F, 0.5F, out);
        const float bark = smoothstep(0.87F, 0.9F, glm::length(place) + 0.02F * grit);
        return Patch{0.6F + 0.1F * latewood - 0.5F * check + 0.1F * grit,
                     saturate(0.4F * latewood + 0.3F * smoothstep(0.7F, 0.55F, out) + 0.7F * check +
                              0.9F * bark + 0.7F * fractal_noise(uv, {4, 4}, 4, 4)),
                     1 + 0.35F * grit, 0.3F * smoothstep(0.7F, 0.55F, out)};
    });
    return maps_of(patches, {to_linear(rgb(0x6b6254)), to_linear(rgb(0x29241e))}, Vec2(8), 0.1F, 1);
}

Image paint_growth() {
    constexpr int kSide = 512;
    const Grid<Vec4> noises = paint_in_lanes(kSide, [](Vec2 uv) {
        const float lobes = fractal_noise(uv, {70, 70}, 2, 151);
        const Vec2 p = uv + 0.008F * Vec2(noise(uv, {24, 24}, 156), noise(uv, {24, 24}, 157));
        const auto rosette = [&](int cells, unsigned seed) __attribute__((always_inline)) {
            const Cell cell = cell_noise(p, Cells(cells), seed);
            return 0.25F + 0.7F * cell.random - 0.75F * glm::length(cell.offset);
        };
        return Vec4(std::max(rosette(17, 152), rosette(43, 158) - 0.05F) + 0.16F * lobes,
                    0.5F + 0.6F * fractal_noise(uv, {110, 110}, 2, 154),
                    0.5F + 0.55F * fractal_noise(uv, {16, 13}, 4, 153),
                    0.5F + 0.6F * fractal_noise(uv, {9, 4}, 5, 155));
    });
    return paint(kSide, kSide, [&](int x, int y) {
        const Vec4 own = noises.at(x, y);
        return Pixel{{to_byte(own.x), to_byte(own.y), to_byte(own.z)}, to_byte(own.w)};
    });
}

}  // namespace tw
