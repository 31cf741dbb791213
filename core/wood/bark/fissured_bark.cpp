// Thick bark that has split into ridges, plates or cords. The numbers are matched to photographs.
#include "core/base/trig.h"
#include "core/wood/bark/bark_pattern.h"

namespace tw {
namespace {

// Cracks across a ridge break it into blocks.
struct Block {
    float height;  // About -1 to 1.
    float random;
    float crack;
};

// `count` is about how many there are in the ridge's length, and `ragged` bends the cracks.
Block block_of(const Cell& ridge, float count, float ragged) {
    const float even = ridge.offset.y * count + 9 * ridge.random + ragged +
                       ridge.offset.x * (1.4F * redrawn(ridge.random, 23) - 0.7F);
    const float along = even + 0.3F * sin_cos(2.3F * even).sin;
    const auto bits_of = [&](float place) {
        return lattice::hash_of_square(static_cast<int>(place + 64),
                                       static_cast<int>(1024 * ridge.random), 5);
    };
    const std::uint32_t bits = bits_of(along);
    const float width = 0.11F + 0.15F * lattice::signed_part(bits_of(along + 0.5F), 2);
    return {0.7F * lattice::signed_part(bits, 0) +
                lattice::signed_part(bits, 1) * (glm::fract(along) - 0.5F + ridge.offset.x),
            lattice::signed_part(bits, 2),
            saturate(1.4F - zigzag(along) / std::max(width, 1e-3F)) * saturate(30 * width)};
}

// What roughens the edges of ridges and plates. Each size is in cells to a feature.
struct CorkGrain {
    Vec2 bend_size;
    Vec2 bend;  // This and `fray` are in features.
    Vec2 fine_size;
    Vec2 fray;
    Vec2 grit_size;
    Vec2 chip_size;
    Vec2 crumb_size;
    std::array<unsigned, 5> seeds;
};

struct Cork {
    float fine;
    float grit;
    Vec2 ragged;  // The place on the sheet, bent and frayed.
    Chip chip;
    Chip crumb;
};

[[gnu::always_inline]] inline Cork cork_at(Vec2 uv, const PatternScale& scale,
                                           const CorkGrain& grain) {
    const auto cells = [&](Vec2 size) { return scale.cells(size.x, size.y); };
    const float fine = fractal_noise(uv, cells(grain.fine_size), 2, grain.seeds[1]);
    const Vec2 ragged = scale.warped(uv, grain.bend_size, grain.bend, grain.seeds[0]) +
                        scale.shift(grain.fray) * fine;
    // GCC would not run a copy of a whole vector in lanes.
    return {fine,
            noise(uv, cells(grain.grit_size), grain.seeds[2]),
            {ragged.x, ragged.y},
            chip_at(ragged, cells(grain.chip_size), grain.seeds[3]),
            chip_at(ragged, cells(grain.crumb_size), grain.seeds[4])};
}

// Long flat-topped ridges part and meet. Their walls show the cork's layers.
Patch ridged_bark(Vec2 uv, const PatternScale& scale) {
    constexpr CorkGrain kGrain{.bend_size = {0.9F, 0.6F},
                               .bend = {0.27F, 0.25F},
                               .fine_size = {5, 3.5F},
                               .fray = {0.035F, 0.08F},
                               .grit_size = {19, 14},
                               .chip_size = {4.2F, 1.5F},
                               .crumb_size = {9.5F, 4},
                               .seeds = {101, 109, 104, 111, 112}};
    const auto [fine, grit, ragged, chip, crumb] = cork_at(uv, scale, kGrain);
    const Vec2 p =
        ragged + scale.shift({0.075F, 0.08F}) * chip.tilt + scale.shift({0.03F, 0}) * crumb.tilt;
    const Cell ridge = cell_noise(p, scale.cells(1.15F, 0.27F), 105);
    const Block block = block_of(ridge, 2.5F + 5 * scale.marks, 0.12F * fine);
    const float strand = noise(p, scale.cells(2.3F, 0.4F), 106);
    const float split =
        smoothstep(0.13F, 0.02F, std::abs(strand)) * smoothstep(-0.9F, 0.1F, block.random);
    // A cell's ends would be broad gaps, and are drawn together.
    const float inward =
        ridge.edge + 0.07F * block.height +
        1.1F * square(ridge.offset.y) * smoothstep(0.4F, 0.05F, std::abs(ridge.offset.x));
    const float wall = saturate((inward + mix(0.06F, -0.03F, scale.age)) /
                                (mix(0.15F, 0.3F, scale.age) * (0.5F + 0.9F * ridge.random)));
    const Lamina layer = lamina_at(0.999F * wall, 4);
    const float top = smoothstep(0.8F, 1, wall);
    const float crack = block.crack * saturate(0.4F + 1.3F * scale.marks);
    const float height =
        mix(wall, layer.level, 0.45F) * (0.78F + 0.15F * block.height - 0.4F * crack -
                                         0.2F * split + 0.05F * saturate(inward) + 0.06F * strand) +
        0.075F * chip.height + 0.05F * crumb.height + 0.02F * grit + 0.06F;
    return {height,
            saturate(0.8F * smoothstep(0.65F, 0, wall) + 0.35F * layer.rim * (1 - top) +
                     0.65F * crack + 0.45F * split + 0.5F * chip.gap + 0.4F * crumb.gap),
            1.02F + 0.33F * top + 0.14F * block.random + 0.2F * chip.random + 0.24F * crumb.random +
                0.36F * grit + 0.2F * fine,
            0.36F * (1 - top) - 0.12F + 0.07F * chip.random + 0.08F * block.random};
}

// Long plates between uneven fissures. Each is a stack of thin scales with lobed edges.
Patch scaly_bark(Vec2 uv, const PatternScale& scale) {
    constexpr CorkGrain kGrain{.bend_size = {1.3F, 0.8F},
                               .bend = {0.2F, 0.28F},
                               .fine_size = {6, 5},
                               .fray = {0.04F, 0.07F},
                               .grit_size = {27, 22},
                               .chip_size = {4.5F, 2.6F},
                               .crumb_size = {12, 8},
                               .seeds = {111, 117, 114, 115, 119}};
    const auto [fine, grit, ragged, chip, crumb] = cork_at(uv, scale, kGrain);
    const Cell plate =
        cell_noise(ragged + scale.shift({0.045F, 0.07F}) * chip.tilt, scale.cells(1.1F, 0.3F), 113);
    const Block block = block_of(plate, 2.6F, 0.06F * fine);
    // Fissures are wide where they run with the grain, and may all but close.
    const float width = (0.04F + 0.42F * std::abs(plate.offset.x)) * mix(0.4F, 1.F, scale.age) *
                            (1 + 0.6F * noise(uv, scale.cells(0.8F, 0.5F), 116)) +
                        0.025F;
    const float wall = saturate((plate.edge + 0.025F * crumb.height - 0.012F * scale.age) / width);
    const Lamina layer = lamina_at(0.999F * wall, 5);
    const float top = smoothstep(0.85F, 1, wall);
    const Chip flake = chip_at(ragged + scale.shift({0.04F, 0.06F}) * chip.tilt +
                                   scale.shift({0.015F, 0.02F}) * crumb.tilt,
                               scale.cells(2.1F, 1.1F), 118);
    return {
        mix(wall, layer.level, 0.6F) * (0.66F + 0.14F * plate.random + 0.08F * block.height +
                                        0.17F * scale.marks * flake.height - 0.24F * block.crack) +
            0.045F * chip.height + 0.026F * crumb.height + 0.012F * grit + 0.05F,
        saturate(0.8F * smoothstep(0.55F, 0, wall) + 0.45F * layer.rim * (1 - top) +
                 0.6F * block.crack +
                 scale.marks * (0.9F * flake.gap + 0.6F * chip.gap + 0.4F * crumb.gap)),
        0.68F + 0.2F * top + 0.2F * plate.random + 0.3F * grit + 0.18F * fine +
            scale.marks * (0.36F * flake.random + 0.3F * chip.random + 0.26F * crumb.random),
        0.32F * (1 - top) - 0.32F * flake.height - 0.14F * chip.height - 0.05F};
}

// Thin round scales overlap, and lift at their edges.
Patch shingled_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {3, 2.6F}, {0.2F, 0.24F}, 181);
    const float grit = fractal_noise(uv, scale.cells(11, 10), 2, 183);
    const Chip under = chip_at(p, scale.cells(3, 2.2F), 185);
    const Cell over =
        cell_noise(p + scale.shift({0.09F, 0.11F}) * under.tilt, scale.cells(1.25F, 1), 184);
    const float broad = fractal_noise(uv, scale.cells(0.5F, 0.3F), 2, 187);
    const float fissure =
        smoothstep(0.12F, 0, std::abs(noise(p, scale.cells(0.8F, 0.22F), 186))) * scale.age;
    const float reach = glm::length(over.offset);
    const float inside = std::min(0.2F + 0.55F * over.random * scale.age + 0.25F * broad - reach,
                                  0.7F * over.edge - 0.03F) +
                         0.03F * grit;
    const float covered = smoothstep(0, 0.035F, inside);
    const float shadow =
        smoothstep(-0.13F, 0, inside) * (1 - covered) * saturate(0.35F - 1.8F * over.offset.y);
    return {
        mix(0.35F + 0.13F * under.height,
            0.55F + 0.45F * reach * reach - 0.4F * over.offset.y + 0.07F * under.height, covered) +
            0.25F * broad - 0.25F * fissure + 0.03F * grit,
        saturate((0.85F * shadow + 0.7F * under.gap * (1 - covered)) * (0.5F + scale.marks) +
                 0.5F * fissure),
        1.05F + 0.45F * grit + 0.25F * broad + 0.16F * under.random +
            mix(0.F,
                0.4F * redrawn(over.random, 13) - 0.1F + 0.3F * smoothstep(0.1F, 0.03F, inside),
                covered),
        mix(0.12F * under.random, -0.5F * redrawn(over.random, 29), covered) - 0.4F * broad};
}

// Long cords of fibre, which have weathered grey where they stand out and shred into strips.
Patch shaggy_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {0.8F, 0.4F}, {0.3F, 0.1F}, 151);
    const Cell cord = cell_noise(p, scale.cells(1.1F, 0.13F), 153);
    const Chip strip = chip_at(p, scale.cells(6, 0.5F), 154);
    const Chip shred = chip_at(p, scale.cells(17, 1.5F), 156);
    const float fibres = fractal_noise(p, scale.cells(20, 2), 2, 158);
    const float grit = noise(uv, scale.cells(24, 16), 159);
    const float crest = smoothstep(-0.1F, 0.6F * scale.age, cord.edge + 0.12F * strip.height);
    const float height = 0.72F * crest + scale.marks * (0.2F * strip.height + 0.1F * shred.height) +
                         0.06F * fibres + 0.08F;
    return {height,
            saturate(0.8F * smoothstep(0.5F, 0.05F, height) + 0.6F * strip.gap + 0.45F * shred.gap),
            0.7F + 0.35F * height + 0.2F * strip.random + 0.22F * shred.random + 0.5F * fibres +
                0.25F * grit,
            0.35F - 0.9F * smoothstep(0.45F, 0.95F, height + 0.2F * cord.random - 0.1F) +
                0.15F * strip.random};
}

// Rounded ridges that interlace.
Patch furrowed_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {1, 0.66F}, {0.3F, 0.35F}, 1);
    const float grain = fractal_noise(p, scale.cells(6, 1), 3, 5);
    const Chip chip = chip_at(p, scale.cells(6, 3), 6);
    const Cell ridge =
        cell_noise(p + scale.shift({0.03F, 0}) * chip.tilt, scale.cells(1.5F, 0.25F), 3);
    const Block block = block_of(ridge, 4, 0.1F * grain);
    const float crack = block.crack * saturate(2 * scale.marks);
    const float crest = smoothstep(-0.08F, 0.5F * scale.age, ridge.edge + 0.13F * grain);
    return {crest * (0.78F + 0.08F * block.height - 0.25F * crack) + 0.07F * grain +
                0.04F * chip.height,
            saturate(square(1 - crest) * 0.85F + 0.55F * crack - 0.2F * grain + 0.3F * chip.gap),
            0.95F + 0.11F * block.random + 0.2F * chip.random + 0.3F * grain};
}

// Broad flat plates that flake in layers.
Patch plated_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {1, 1}, {0.17F, 0.3F}, 11);
    const Chip flake = chip_at(p, scale.cells(4, 2), 14);
    const Cell plate =
        cell_noise(p + scale.shift({0.04F, 0.05F}) * flake.tilt, scale.cells(1, 0.4F), 13);
    const float rough = fractal_noise(uv, scale.cells(6, 4), 3, 15);
    const float face = smoothstep(0.01F, 0.2F * scale.age, plate.edge + 0.04F * rough);
    return {
        face * (0.6F + 0.2F * plate.random + 0.2F * scale.marks * flake.height) + 0.04F * rough,
        saturate(0.9F * smoothstep(0.9F, 0.1F, face) + (0.2F + 0.6F * scale.marks) * flake.gap),
        0.75F + 0.35F * plate.random + (0.1F + 0.25F * scale.marks) * flake.random + 0.3F * rough};
}

// Stringy strips that run the length of the stem.
Patch fibrous_bark(Vec2 uv, const PatternScale& scale) {
    const Vec2 p = scale.warped(uv, {0.5F, 0.2F}, {0.3F, 0}, 31);
    const float strips =
        smoothstep(0, 0.45F * scale.age, std::abs(noise(p, scale.cells(1, 0.12F), 33)));
    const float fibres = fractal_noise(p, scale.cells(5, 0.3F), 4, 34);
    const Cell shred = cell_noise(p, scale.cells(3, 0.3F), 35);
    return {0.2F + 0.4F * strips + 0.16F * fibres + 0.25F * scale.marks * shred.random,
            saturate(0.85F * square(1 - strips) - 0.45F * fibres),
            0.9F + 0.35F * fibres + 0.7F * scale.marks * (shred.random - 0.4F)};
}

}  // namespace

BarkPattern fissured_pattern(BarkKind kind) {
    switch (kind) {
        case BarkKind::ridged: return {pattern_of<ridged_bark>, 0.42F, 0, 1.8F};
        case BarkKind::scaly: return {pattern_of<scaly_bark>, 0.34F, 0, 1.8F};
        case BarkKind::shingled: return {pattern_of<shingled_bark>, 0.28F, 0, 1.4F};
        case BarkKind::shaggy: return {pattern_of<shaggy_bark>, 0.4F, 0, 1.8F};
        case BarkKind::plated: return {pattern_of<plated_bark>, 0.3F, 0, 1.6F};
        case BarkKind::fibrous: return {pattern_of<fibrous_bark>, 0.3F, 0, 1.5F};
        default: return {pattern_of<furrowed_bark>, 0.3F, 0, 1.6F};
    }
}

}  // namespace tw
