#include "render/tiles.h"

#include <bit>

#include "core/base/image/noise.h"
#include "core/base/image/paint_lanes.h"
#include "core/base/key.h"

namespace tw {
namespace {

constexpr int kSide = 512;

// A kind of loose piece. Lengths are in texels, and heights are from 0 to 1.
struct Pieces {
    int count;
    Vec2 lengths;  // Half of the least and the greatest. Most are small.
    Vec2 widths;   // As shares of the length.
    Vec2 tones;
    Vec2 levels;  // The heights between which they rest.
    float dome;   // How far the longest stands above its rim.
    float grain;  // The strength of the streaks along it.
};

// Soil crumbs, chips of bark and dead leaves, and bits of twig.
constexpr std::array kLitter{
    Pieces{9000, {1.2F, 5}, {0.6F, 1}, {0.1F, 0.3F}, {0, 0.3F}, 0.15F, 0},
    Pieces{1900, {3, 17}, {0.25F, 0.65F}, {0.16F, 0.75F}, {0.1F, 0.75F}, 0.1F, 0.3F},
    Pieces{170, {9, 40}, {0.03F, 0.06F}, {0.3F, 1}, {0.4F, 0.85F}, 0.12F, 0}};
// Grit, pebbles and a few stones.
constexpr std::array kGravel{
    Pieces{14000, {0.8F, 2.6F}, {0.6F, 1}, {0.28F, 0.8F}, {0.1F, 0.12F}, 0.14F, 0},
    Pieces{900, {2, 8}, {0.55F, 0.95F}, {0.25F, 0.85F}, {0.1F, 0.16F}, 0.42F, 0.06F},
    Pieces{14, {7, 20}, {0.55F, 0.9F}, {0.35F, 0.75F}, {0.12F, 0.2F}, 0.8F, 0.1F}};

// Dark specks, pale dust, and scratches.
constexpr std::array kMarks{
    Pieces{300, {0.6F, 2.2F}, {0.6F, 1}, {0.1F, 0.45F}, {0.01F, 0.02F}, 0.3F, 0},
    Pieces{1500, {0.6F, 2.2F}, {0.5F, 1}, {0.58F, 0.95F}, {0.01F, 0.02F}, 0.15F, 0},
    Pieces{60, {5, 45}, {0.015F, 0.03F}, {0.56F, 0.85F}, {0.01F, 0.02F}, 0, 0}};

struct Texel {
    float tone;
    float height;
};

// A piece is a mound within a few straight edges, so that it looks broken.
void drop_piece(const Pieces& kind, Key key, Grid<Texel>& ground) {
    constexpr int kEdges = 6;
    const Key more = derive(key, 1);
    const float size = unit_field(key, 0);
    const float length = mix(kind.lengths.x, kind.lengths.y, size * size * size);
    const float width = length * mix(kind.widths.x, kind.widths.y, unit_field(key, 1));
    const Vec2 middle = Vec2(unit_field(key, 2), unit_field(key, 3)) * float{kSide};
    const float heading = kTau * unit_field(more, 0);
    const Vec2 along(std::cos(heading), std::sin(heading));
    const float tone = mix(kind.tones.x, kind.tones.y, square(unit_field(more, 1)));
    const float level = mix(kind.levels.x, kind.levels.y, unit_field(more, 2));
    const float dome = kind.dome * length / kind.lengths.y;
    const float tilt = dome * signed_field(more, 3) / 2;
    std::array<Vec2, kEdges> edges{};
    for (int edge = 0; edge < kEdges; ++edge) {
        const Key own = derive(key, 2, edge);
        const float bearing =
            kTau * (static_cast<float>(edge) + 0.7F * unit_field(own, 0)) / kEdges;
        edges[edge] = Vec2(std::cos(bearing), std::sin(bearing)) * (1 + unit_field(own, 1) / 2);
    }
    const Vec2 reach = glm::abs(along) * length + glm::abs(Vec2(along.y, along.x)) * width;
    for (int y = floor_to_int(middle.y - reach.y); y <= floor_to_int(middle.y + reach.y); ++y) {
        for (int x = floor_to_int(middle.x - reach.x); x <= floor_to_int(middle.x + reach.x); ++x) {
            const Vec2 off = Vec2(x, y) + 0.5F - middle;
            const Vec2 own(glm::dot(off, along) / length,
                           (off.y * along.x - off.x * along.y) / width);
            float out = glm::length(own);
            for (const Vec2 edge : edges) out = std::max(out, glm::dot(own, edge));
            if (out >= 1) continue;
            const float height = level + dome * std::sqrt(1 - out * out) + tilt * own.x;
            Texel& texel = ground.at((x + kSide) % kSide, (y + kSide) % kSide);
            const float streak = signed_uniform(key, 3, floor_to_int(width * (own.y + 1) / 1.5F));
            if (height > texel.height) texel = {tone * (1 + kind.grain * streak), height};
        }
    }
}

Grid<Texel> strewn(std::span<const Pieces> kinds, Texel bare) {
    constexpr float kGrit = 0.22F;
    Grid<Texel> ground(kSide, kSide, bare);
    for (const Pieces& kind : kinds) {
        for (int piece = 0; piece < kind.count; ++piece)
            drop_piece(kind, derive(kind.count, 0, piece), ground);
    }
    for (std::uint32_t index = 0; Texel & texel : ground.cells)
        texel.tone *= 1 + kGrit * lattice::signed_part(lattice::hash_of_square(index++, 0, 0), 0);
    return ground;
}

Image paint_ground_cover() {
    Grid<Texel> litter;
    Grid<Texel> gravel;
    side_by_side([&] { litter = strewn(kLitter, {0.12F, 0}); },
                 [&] { gravel = strewn(kGravel, {0.5F, 0.12F}); });
    return paint(kSide, kSide, [&](int x, int y) {
        return Pixel{{to_byte(litter.at(x, y).tone), to_byte(litter.at(x, y).height),
                      to_byte(gravel.at(x, y).tone)},
                     to_byte(gravel.at(x, y).height)};
    });
}

Image paint_patina() {
    const Grid<Texel> marks = strewn(kMarks, {0.5F, 0});
    const Grid<Vec4> noises = paint_in_lanes(kSide, [](Vec2 uv) {
        return Vec4(fractal_noise(uv, {7, 7}, 5, 5), fractal_noise(uv, {9, 9}, 4, 6),
                    fractal_noise(uv, {4, 3}, 6, 7), noise(uv, {110, 110}, 8));
    });
    return paint(kSide, kSide, [&](int x, int y) {
        const auto [mottling, dents, scuffs, grain] =
            std::bit_cast<std::array<float, 4>>(noises.at(x, y));
        const Texel mark = marks.at(x, y);
        return Pixel{{to_byte(mark.tone + 0.13F * mottling + 0.06F * grain),
                      to_byte(0.5F + 0.4F * dents + 0.03F * grain + 0.2F * mark.height),
                      to_byte(smoothstep(0.2F, 0.42F, scuffs + 0.15F * grain))},
                     255};
    });
}

Image paint_noise() {
    constexpr int kNoiseSide = 256;
    const Grid<Vec4> noises = paint_in_lanes(kNoiseSide, [](Vec2 uv) {
        const Vec3 fractals(fractal_noise(uv, {4, 4}, 5, 1), fractal_noise(uv, {5, 5}, 5, 2),
                            fractal_noise(uv, {40, 40}, 3, 3));
        return Vec4(0.5F + 0.6F * fractals,
                    1 - 1.3F * square(glm::length(cell_noise(uv, {24, 24}, 4).offset)));
    });
    return paint(kNoiseSide, kNoiseSide, [&](int x, int y) {
        const Vec4 own = noises.at(x, y);
        return Pixel{{to_byte(own.x), to_byte(own.y), to_byte(own.z)}, to_byte(own.w)};
    });
}

template <Image (&Paint)()>
const std::shared_ptr<const Texture>& painted_once() {
    static const std::shared_ptr<const Texture> tile = shared_texture(Paint(), Texels::data);
    return tile;
}

}  // namespace

const std::shared_ptr<const Texture>& noise_tile() {
    return painted_once<paint_noise>();
}

const std::shared_ptr<const Texture>& ground_cover_tile() {
    return painted_once<paint_ground_cover>();
}

const std::shared_ptr<const Texture>& patina_tile() {
    return painted_once<paint_patina>();
}

}  // namespace tw
