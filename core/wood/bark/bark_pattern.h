// What each point of a bark's pattern is like, before it is coloured. The stem runs up it.
#pragma once

#include "core/base/image/noise.h"
#include "core/base/image/paint_lanes.h"
#include "core/document/looks.h"

namespace tw {

struct Patch {
    float height;      // From about 0 to 1.
    float groove;      // How far the colour goes from the ridges' to the grooves'.
    float tone;        // Brightness about 1.
    float warmth = 0;  // Above 0 towards rust, and below it towards grey.
    float fleck = 0;   // Specks of lichen start where this is highest. About ±1.
};

// What a pattern is asked for. A feature is one ridge, plate or ring.
struct PatternScale {
    Vec2 features;  // Across and up the whole sheet.
    float marks;
    float age;  // 1 on the trunk, and less where the girth has not yet split it as far.

    // For noise that has so many cells to a feature.
    Cells cells(float across, float along) const {
        const Vec2 count = features * Vec2(across, along) + 0.5F;
        return {std::max(static_cast<int>(count.x), 1), std::max(static_cast<int>(count.y), 1)};
    }
    // From features to the sheet's coordinates.
    Vec2 shift(Vec2 amount) const { return amount / features; }
    // Bends straight lines, by noise of so many cells and by so many features.
    [[gnu::always_inline]] Vec2 warped(Vec2 uv, Vec2 fineness, Vec2 amount, unsigned seed) const {
        const Cells own = cells(fineness.x, fineness.y);
        return uv + shift(amount) *
                        Vec2(fractal_noise(uv, own, 3, seed), fractal_noise(uv, own, 2, seed + 1));
    }
};

struct BarkPattern {
    Grid<Patch> (*paint)(glm::ivec2 size, const PatternScale& scale);
    float depth;  // From a height of 0 to 1, in features.
    float polish = 0;
    float limb_fineness = 1;  // How many more features a limb has.
};

template <Patch (*At)(Vec2 uv, const PatternScale& scale)>
Grid<Patch> pattern_of(glm::ivec2 size, const PatternScale& scale) {
    return paint_in_lanes(size, [scale](Vec2 uv) __attribute__((flatten)) {
        Patch patch = At(uv, scale);
        patch.warmth += 0.2F * noise(uv, scale.cells(0.4F, 0.25F), 71);
        patch.fleck = fractal_noise(uv, scale.cells(3, 2.6F), 2, 72);
        return patch;
    });
}

// A second random number from a cell's own.
inline float redrawn(float random, float salt) {
    return glm::fract(random * salt);
}

// 0 on a whole number and 1 half-way between two.
inline float zigzag(float x) {
    return 2 * std::abs(glm::fract(x + 0.5F) - 0.5F);
}

// Thick bark that has split into ridges, plates or cords.
BarkPattern fissured_pattern(BarkKind kind);
// Thin bark that stretches, peels or flakes.
BarkPattern thin_pattern(BarkKind kind);
// The rings, joints and pleats of palms, canes and cacti.
BarkPattern regular_pattern(BarkKind kind);

// Thin sheets of bark, or laminae, lie one on another, and each has broken away along a contour.
struct Lamina {
    float level;   // As the contour's own, in steps.
    float random;  // From -1 to 1, and the same over one sheet.
    float rim;     // 1 in the shadow of the sheet above.
};

inline Lamina lamina_at(float contour, float sheets) {
    const float step = std::floor(contour * sheets);
    const float within = contour * sheets - step;
    const auto index = static_cast<std::uint32_t>(static_cast<int>(step) + 64);
    return {(step + smoothstep(0.9F, 1, within)) / sheets,
            lattice::signed_part(lattice::hash_of_square(index, 0, 1), 0),
            smoothstep(0.72F, 0.93F, within) * smoothstep(1, 0.95F, within)};
}

// Cork weathers into small chips, each at its own height and tilt.
struct Chip {
    float height;  // About -1 to 1.
    float random;
    float gap;  // 1 between two, where that has opened.
    Vec2 tilt;  // Shifting a pattern by this breaks its lines into angles.
};

[[gnu::always_inline]] inline Chip chip_at(Vec2 uv, Cells cells, unsigned seed) {
    const Cell cell = cell_noise(uv, cells, seed);
    const Vec2 tilt(2 * redrawn(cell.random, 17) - 1, 2 * redrawn(cell.random, 43) - 1);
    const float gap = smoothstep(0.15F, 0.02F, cell.edge) *
                      smoothstep(-0.25F, 0.25F, glm::dot(cell.offset, tilt));
    return {1.2F * cell.random - 0.6F + glm::dot(tilt, cell.offset) - 0.7F * gap,
            2 * redrawn(cell.random, 7) - 1,
            gap,
            {tilt.x, tilt.y}};
}

}  // namespace tw
