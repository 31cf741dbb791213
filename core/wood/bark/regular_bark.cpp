// The rings, joints and pleats of palms, canes and cacti. A sheet of these is one tile.
#include "core/base/trig.h"
#include "core/wood/bark/bark_pattern.h"

namespace tw {
namespace {

// The scars of fallen fronds, with fine upright splits between them.
Patch ringed_bark(Vec2 uv, const PatternScale& scale) {
    const int count = static_cast<int>(scale.features.x);
    const float along =
        uv.y * static_cast<float>(count) + 0.22F * fractal_noise(uv, {2, count}, 4, 41);
    const float scar = smoothstep(0.3F, 0.03F, zigzag(along));
    const float splits = fractal_noise(uv, {48, count}, 3, 42);
    const float split = smoothstep(-0.15F, -0.6F, splits) * saturate(1.6F * scale.marks);
    const float shoulder = (along - std::floor(along)) * (1 - scar);
    return {0.5F + 0.15F * shoulder - 0.2F * scar + 0.05F * splits - 0.08F * split,
            saturate(0.75F * scar + 0.6F * split),
            0.85F + 0.3F * shoulder + 0.25F * fractal_noise(uv, {5, 7}, 5, 43)};
}

// A polished cane with raised joints.
Patch jointed_bark(Vec2 uv, const PatternScale& scale) {
    const int count = static_cast<int>(scale.features.x);
    const float along = uv.y * static_cast<float>(count);
    const float joint = smoothstep(0.06F, 0.015F, zigzag(along));
    const float bloom = smoothstep(0.22F, 0, zigzag(along + 0.07F));
    const float streaks = fractal_noise(uv, {24, 1}, 3, 51);
    const float spots = smoothstep(0.25F, 0.7F, fractal_noise(uv, {6, 14}, 4, 52)) * scale.marks;
    return {0.4F + 0.3F * smoothstep(0.16F, 0, zigzag(along)) - 0.15F * joint + 0.01F * streaks,
            saturate(0.9F * joint + 0.6F * spots), 1 + 0.9F * bloom + 0.18F * streaks};
}

// Pleats, with a row of pale spines on each crest.
Patch ribbed_bark(Vec2 uv, const PatternScale& scale) {
    const int count = static_cast<int>(scale.features.x);
    const float across = (uv.x + 0.004F * noise(uv, {2, 2}, 61)) * static_cast<float>(count);
    const float crest = 1 - zigzag(across);
    const float spine =
        smoothstep(
            0.34F, 0.12F,
            glm::length(Vec2(1 - crest, 0.35F * zigzag(uv.y * static_cast<float>(count) * 2)))) *
        scale.marks;
    return {0.9F * std::sqrt(crest + 0.02F), smoothstep(0.6F, 0, crest),
            1 + 3 * spine + 0.2F * fractal_noise(uv, {6, 5}, 4, 62)};
}

// The stubs of cut fronds overlap in two crossing spirals, with fibre between them.
Patch booted_bark(Vec2 uv, const PatternScale& scale) {
    const int count = static_cast<int>(scale.features.x);
    const auto n = static_cast<float>(count);
    const Vec2 p = scale.warped(uv, {1, 1}, {0.12F, 0.16F}, 161) * Vec2(std::ceil(n / 2), n);
    const Vec2 within = glm::fract(Vec2(p.y + p.x, p.y - p.x));
    const float ragged = fractal_noise(uv, scale.cells(6, 2), 3, 163);
    const float fibres = fractal_noise(uv, scale.cells(12, 1.5F), 2, 164);
    const float out = (within.x + within.y) / 2;
    const float stub =
        smoothstep(0.97F, 0.8F, std::max(within.x, within.y) + 0.15F * scale.marks * ragged) *
        smoothstep(0, 0.12F, std::min(within.x, within.y));
    const float cut = smoothstep(0.55F, 0.62F, out + 0.1F * ragged);
    return {stub * (0.25F + std::min(out, 0.62F) * 1.15F) + 0.06F * fibres,
            saturate(0.9F * (1 - stub) + 0.75F * smoothstep(0.45F, 0.05F, out) + 0.2F * ragged),
            0.75F + 0.4F * cut + 0.55F * fibres * (1 - cut) + 0.35F * ragged +
                0.4F * noise(uv, scale.cells(1, 1.5F), 165),
            0.25F - 0.45F * cut};
}

// Pleats, with a star of spines at each of the areoles along their crests, and corky scars.
Patch spiny_skin(Vec2 uv, const PatternScale& scale) {
    const int count = static_cast<int>(scale.features.x);
    constexpr float kAreolesAPleat = 3;  // In a length of it that equals its width.
    const auto n = static_cast<float>(count);
    const float across = (uv.x + 0.008F * noise(uv, {3, 2}, 171)) * n;
    const Vec2 offset(
        glm::fract(across) - 0.5F,
        (glm::fract(uv.y * n * kAreolesAPleat + 0.37F * std::floor(glm::mod(across, n))) - 0.5F) /
            kAreolesAPleat);
    const float crest = 1 - 2 * std::abs(offset.x);
    const float reach = glm::length(offset);
    const float rays = std::abs(
        sin_cos(5.5F * angle_of(offset.y, offset.x) + 3 * noise(uv, scale.cells(2, 4), 172)).sin);
    const float spine =
        smoothstep(0.016F, 0.004F, rays * reach / 5.5F + 0.04F * reach) * scale.marks;
    const float felt = smoothstep(0.07F, 0.04F, reach);
    const float blotches = fractal_noise(uv, {5, 3}, 5, 173);
    const float cork = smoothstep(0.42F, 0.5F, blotches + 0.15F * crest);
    return {std::sqrt(crest * std::sqrt(crest)) * 0.9F + 0.08F * felt,
            saturate(0.8F * smoothstep(0.6F, 0, crest) + 0.6F * felt + 0.45F * cork),
            0.95F + 1.7F * spine + 0.4F * blotches +
                0.15F * fractal_noise(uv, scale.cells(9, 9), 2, 174),
            0.35F * blotches + 1.1F * cork + 0.5F * spine};
}

}  // namespace

BarkPattern regular_pattern(BarkKind kind) {
    switch (kind) {
        case BarkKind::ringed: return {pattern_of<ringed_bark>, 0.3F};
        case BarkKind::jointed: return {pattern_of<jointed_bark>, 0.03F, 0.35F};
        case BarkKind::ribbed: return {pattern_of<ribbed_bark>, 0.3F};
        case BarkKind::booted: return {pattern_of<booted_bark>, 0.55F};
        default: return {pattern_of<spiny_skin>, 0.55F};
    }
}

}  // namespace tw
