#include "core/wood/bark/bark.h"

#include "core/base/image/paint.h"
#include "core/wood/bark/layered_bark.h"

namespace tw {
namespace {

int at_least(int least, int count) {
    return std::max(least, count);
}

// 0 on a whole number and 1 half-way between two.
float zigzag(float x) {
    return 2 * std::abs(x - std::round(x));
}

// Long interlacing ridges, broken across into blocks.
Patch furrowed(Vec2 uv, int count, float marks) {
    const auto n = static_cast<float>(count);
    const Vec2 p = warped(uv, {count, at_least(1, count * 2 / 3)}, Vec2(0.3F, 0.35F) / n, 1);
    const Cell ridge = cell_noise(p, {count * 3 / 2, at_least(2, count / 4)}, 3);
    const Cell block = cell_noise(p, {count, count}, 4);
    const float grain = fractal_noise(p, {count * 6, count}, 3, 5);
    const float rough = fractal_noise(uv, {count * 5, count * 4}, 3, 6);
    const float crack = smoothstep(0.1F, 0, block.edge) *
                        smoothstep(0.1F, 0.4F, std::abs(block.offset.y)) * saturate(2 * marks);
    const float crest = smoothstep(-0.08F, 0.55F, ridge.edge + 0.13F * grain + 0.05F * rough);
    const float height =
        crest * (0.72F + 0.16F * block.random - 0.25F * crack) + 0.08F * grain + 0.05F * rough;
    return {height, saturate(square(1 - crest) * 0.9F + 0.5F * crack - 0.25F * grain),
            0.85F + 0.22F * block.random + 0.45F * rough + 0.3F * grain};
}

// Broad flat plates that flake in layers.
Patch plated(Vec2 uv, int count, float marks) {
    const Vec2 p = warped(uv, {count, count}, Vec2(0.17F, 0.3F) / static_cast<float>(count), 11);
    const Cell plate = cell_noise(p, {count, at_least(2, count * 2 / 5)}, 13);
    const Cell flake = cell_noise(p, {count * 4, count * 2}, 14);
    const float rough = fractal_noise(uv, {count * 6, count * 4}, 3, 15);
    const float face = smoothstep(0.01F, 0.2F, plate.edge + 0.04F * rough);
    const float rim = smoothstep(0.12F, 0, flake.edge) * marks;
    return {face * (0.55F + 0.2F * plate.random + 0.25F * marks * flake.random) + 0.04F * rough,
            saturate(smoothstep(0.9F, 0.1F, face) + 0.4F * rim),
            0.75F + 0.35F * plate.random + (0.2F + 0.5F * marks) * (flake.random - 0.5F) +
                0.25F * rough};
}

// Thin bark with horizontal pores, and the dark scars of birch and aspen.
Patch smooth(Vec2 uv, int count, float marks) {
    const Vec2 p = warped(uv, {6, 10}, {0.02F, 0.006F}, 21);
    const Cell pore = cell_noise(p, {count, count * 4}, 23);
    const float dash =
        smoothstep(1, 0.5F, glm::length(pore.offset / Vec2(0.1F + 0.4F * pore.random, 0.13F))) *
        smoothstep(0.25F, 0.5F, pore.random);
    const float bands = fractal_noise(p, {2, 18}, 4, 24);
    const Cell eye = cell_noise(p, {2, 4}, 25);
    const float ragged = fractal_noise(uv, {14, 44}, 3, 26);
    const float reach = marks * smoothstep(0.15F, 1, eye.random);
    const float diamond = std::abs(eye.offset.x) + 1.7F * std::abs(eye.offset.y) + 0.2F * ragged;
    const float scar =
        smoothstep(0.02F, -0.04F, diamond - 0.62F * reach + 0.08F) * saturate(8 * reach);
    const float streak = smoothstep(0.05F, 0.15F, bands + 0.4F * ragged - 0.85F + 0.5F * marks) *
                         saturate(4 * marks);
    return {0.5F + 0.025F * bands + 0.05F * dash + scar * (0.12F * ragged - 0.08F),
            saturate((0.45F + 0.5F * marks) * dash + scar + 0.8F * streak),
            1 + 0.14F * bands + 0.16F * fractal_noise(uv, {4, 4}, 5, 27)};
}

// Stringy strips that run the length of the stem.
Patch fibrous(Vec2 uv, int count, float marks) {
    const Vec2 p =
        warped(uv, {at_least(1, count / 2), 2}, {0.3F / static_cast<float>(count), 0}, 31);
    const float strips = smoothstep(0, 0.45F, std::abs(noise(p, {count, 1}, 33)));
    const float fibres = fractal_noise(p, {count * 5, 3}, 4, 34);
    const Cell shred = cell_noise(p, {count * 3, 3}, 35);
    const float height = 0.2F + 0.4F * strips + 0.16F * fibres + 0.25F * marks * shred.random;
    return {height, saturate(0.85F * square(1 - strips) - 0.45F * fibres),
            0.9F + 0.35F * fibres + 0.7F * marks * (shred.random - 0.4F)};
}

// The scars of fallen fronds, with fine upright splits between them.
Patch ringed(Vec2 uv, int count, float marks) {
    const float along =
        uv.y * static_cast<float>(count) + 0.22F * fractal_noise(uv, {2, count}, 4, 41);
    const float scar = smoothstep(0.3F, 0.03F, zigzag(along));
    const float splits = fractal_noise(uv, {48, count}, 3, 42);
    const float split = smoothstep(-0.15F, -0.6F, splits) * saturate(1.6F * marks);
    const float shoulder = (along - std::floor(along)) * (1 - scar);
    return {0.5F + 0.15F * shoulder - 0.2F * scar + 0.05F * splits - 0.08F * split,
            saturate(0.75F * scar + 0.6F * split),
            0.85F + 0.3F * shoulder + 0.25F * fractal_noise(uv, {5, 7}, 5, 43)};
}

// A polished cane with raised joints.
Patch jointed(Vec2 uv, int count, float marks) {
    const float along = uv.y * static_cast<float>(count);
    const float joint = smoothstep(0.06F, 0.015F, zigzag(along));
    const float bloom = smoothstep(0.22F, 0, zigzag(along + 0.07F));
    const float streaks = fractal_noise(uv, {24, 1}, 3, 51);
    const float spots = smoothstep(0.25F, 0.7F, fractal_noise(uv, {6, 14}, 4, 52)) * marks;
    return {0.4F + 0.3F * smoothstep(0.16F, 0, zigzag(along)) - 0.15F * joint + 0.01F * streaks,
            saturate(0.9F * joint + 0.6F * spots), 1 + 0.9F * bloom + 0.18F * streaks};
}

// Pleats, with a row of pale spines on each crest.
Patch ribbed(Vec2 uv, int count, float marks) {
    const float across = (uv.x + 0.004F * noise(uv, {2, 2}, 61)) * static_cast<float>(count);
    const float crest = 1 - zigzag(across);
    const float spine =
        smoothstep(0.34F, 0.12F,
                   std::hypot(1 - crest, 0.35F * zigzag(uv.y * static_cast<float>(count) * 2))) *
        marks;
    return {0.9F * std::sqrt(crest + 0.02F), smoothstep(0.6F, 0, crest),
            1 + 3 * spine + 0.2F * fractal_noise(uv, {6, 5}, 4, 62)};
}

Pattern pattern_for(BarkKind kind) {
    switch (kind) {
        case BarkKind::furrowed: return pattern_of<furrowed>;
        case BarkKind::plated: return pattern_of<plated>;
        case BarkKind::smooth: return pattern_of<smooth>;
        case BarkKind::fibrous: return pattern_of<fibrous>;
        case BarkKind::ringed: return pattern_of<ringed>;
        case BarkKind::jointed: return pattern_of<jointed>;
        case BarkKind::ribbed: return pattern_of<ribbed>;
        case BarkKind::ridged: return kRidgedBark;
        case BarkKind::scaly: return kScalyBark;
        case BarkKind::flaking: return kFlakingBark;
        case BarkKind::peeling: return kPeelingBark;
        case BarkKind::mottled: return kMottledBark;
        case BarkKind::shaggy: return kShaggyBark;
        case BarkKind::booted: return kBootedBark;
        case BarkKind::spiny: return kSpinySkin;
    }
    return pattern_of<smooth>;
}

// What lies over any pattern.
struct Weathering {
    float warmth;
    float lichen;
};

Weathering weathering_at(Vec2 uv, float lichen) {
    const float growth = fractal_noise(uv, {9, 6}, 5, 72) + lichen - 0.45F;
    return {0.09F * noise(uv, {5, 3}, 71),
            smoothstep(0, 0.4F, growth) * std::min(0.55F, 5 * lichen)};
}

}  // namespace

BarkMaps paint_bark(const BarkLook& look) {
    const Vec3 ridge = to_linear(look.colour);
    const Vec3 groove = to_linear(look.groove_colour);
    const Vec3 lichen = to_linear(rgb(0x8e9878));
    BarkMaps maps{{look.resolution, look.resolution}, {look.resolution, look.resolution}};
    for_each_row(look.resolution, [&](int y) {
        std::vector<Patch> patches(look.resolution);
        pattern_for(look.kind)(look, y, patches);
        std::vector<Weathering> weathering(look.resolution);
        fill_in_lanes(std::span(weathering), [&](int x) __attribute__((flatten)) {
            return weathering_at(maps.colour.uv_of(x, y), look.lichen);
        });
        for (int x = 0; x < look.resolution; ++x) {
            const Patch& patch = patches[x];
            const float warmth = weathering[x].warmth + 0.4F * patch.warmth;
            const Vec3 colour =
                mix(ridge * Vec3(1 + warmth, 1, 1 - warmth), lichen, weathering[x].lichen);
            maps.colour.at(x, y) = {to_srgb(mix(colour, groove, patch.groove) * patch.tone), 255};
            maps.heights.at(x, y) = patch.height;
        }
    });
    return maps;
}

BarkMaps paint_twig_bark(const BarkLook& look) {
    constexpr int kSide = 256;
    const Vec3 colour = to_linear(look.twig_colour);
    const Grid<Patch> patches = paint_in_lanes(kSide, [](Vec2 uv) {
        const float streaks = fractal_noise(uv, {48, 8}, 2, 81);
        const float pore =
            smoothstep(0.25F, 0.1F, glm::length(cell_noise(uv, {48, 32}, 82).offset));
        return Patch{0.5F + 0.04F * (streaks + pore), 0,
                     1 + 0.3F * streaks + 0.5F * pore + 0.25F * noise(uv, {2, 5}, 83)};
    });
    return {
        paint(kSide, kSide,
              [&](int x, int y) { return Pixel{to_srgb(colour * patches.at(x, y).tone), 255}; }),
        paint(kSide, kSide, [&](int x, int y) { return patches.at(x, y).height; })};
}

}  // namespace tw
