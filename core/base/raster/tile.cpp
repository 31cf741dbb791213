#include "core/base/raster/tile.h"

#include <algorithm>
#include <utility>

namespace tw {

[[gnu::flatten]] void Tile::plot(const Fragment& fragment) {
    const Vec3 normal = plane_.to_own_axes(fragment.normal());
    Vec3 colour = to_linear(fragment.texture.nearest(glm::fract(fragment.uv)).colour);
    if (normal.z < 0 && underside_ > 0) colour = colour_beneath(colour, underside_);
    nearest_.at(fragment.x, fragment.y) = fragment.depth;
    texels_.at(fragment.x, fragment.y) = {colour, normal.z < 0 ? -normal : normal, fragment.depth,
                                          1};
}

void OppositeTiles::plot(Fragment fragment) {
    for (Tile* tile : {&front, &back}) {
        if (!tile->hides(fragment.x, fragment.y, fragment.depth)) tile->plot(fragment);
        fragment.x = last_ - fragment.x;
        fragment.depth = -fragment.depth;
    }
}

void Tile::draw_stem(Vec4 from, Vec4 to, Vec3 colour, float random) {
    const Vec2 texel = 2.F * plane_.half_size / static_cast<float>(texels_.width);
    const Vec3 start = rasteriser_.project(from);
    const Vec3 end = rasteriser_.project(to);
    const Vec2 run = Vec2(end - start) * texel;
    const float thinnest = 0.5F * glm::length(Vec2(normalize_or({run.y, run.x, 0}, kUp)) * texel);
    if ((from.w + to.w) / 2 < random * thinnest) return;

    const Vec2 margin = std::max({from.w, to.w, thinnest}) / texel;
    const auto last = static_cast<float>(texels_.width - 1);
    const glm::ivec2 low = glm::clamp(glm::min(Vec2(start), Vec2(end)) - margin, 0.F, last);
    const glm::ivec2 high = glm::clamp(glm::max(Vec2(start), Vec2(end)) + margin, 0.F, last);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const Vec2 offset = (Vec2(x, y) - Vec2(start)) * texel;
            const float t = saturate(glm::dot(offset, run) / std::max(glm::dot(run, run), 1e-20F));
            const Vec2 across = (offset - run * t) / std::max(mix(from.w, to.w, t), thinnest);
            const float depth = mix(start.z, end.z, t);
            if (glm::dot(across, across) >= 1 || hides(x, y, depth)) continue;
            nearest_.at(x, y) = depth;
            texels_.at(x, y) = {
                colour, {across, std::sqrt(1 - glm::dot(across, across))}, depth, 1};
        }
    }
}

Grid<TileTexel> half_of(const Grid<TileTexel>& texels) {
    Grid<TileTexel> half((texels.width + 1) / 2, (texels.height + 1) / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            TileTexel sum{.openness = 0};
            for (int corner = 0; corner < 4; ++corner) {
                const TileTexel& part = texels.clamped(2 * x + corner % 2, 2 * y + corner / 2);
                if (part.cover == 0) continue;
                sum = {sum.colour + part.colour * part.cover, sum.normal + part.normal * part.cover,
                       sum.depth + part.depth * part.cover, sum.cover + part.cover,
                       sum.openness + part.openness * part.cover};
            }
            const float share = 1 / std::max(sum.cover, 1e-12F);
            half.at(x, y) = {sum.colour * share, normalize_or(sum.normal, {0, 0, 1}),
                             sum.depth * share, sum.cover / 4,
                             sum.cover > 0 ? sum.openness * share : 1};
        }
    }
    return half;
}

void add_contact_shade(Grid<TileTexel>& picture, float step) {
    constexpr int kSamples = 8;
    constexpr float kReach = 0.04F;  // Of the picture's side.
    constexpr float kDarkest = 0.9F;
    std::array<glm::ivec2, kSamples> offsets{};
    for (int i = 0; i < kSamples; ++i) {
        const auto turn = static_cast<float>(i);
        offsets.at(i) = Vec2(std::cos(kGoldenAngle * turn), std::sin(kGoldenAngle * turn)) *
                        ((turn + 1) / kSamples * kReach * static_cast<float>(picture.width));
    }
    // With a clear margin, so that whole rows can be compared.
    const int margin = 1 + static_cast<int>(kReach * static_cast<float>(picture.width));
    constexpr float kFarBehind = -1e9F;
    Grid<float> depths(picture.width + 2 * margin, picture.height + 2 * margin, kFarBehind);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const TileTexel& texel = picture.at(x, y);
            depths.at(x + margin, y + margin) = texel.cover > 0 ? texel.depth / step : kFarBehind;
        }
    }
    std::vector<float> hidden(picture.width);
    for (int y = 0; y < picture.height; ++y) {
        std::ranges::fill(hidden, 0.F);
        const float* own = &depths.at(margin, y + margin);
        for (const glm::ivec2 offset : offsets) {
            const float* other = &depths.at(margin + offset.x, y + margin + offset.y);
            for (std::size_t x = 0; x < hidden.size(); ++x)
                hidden[x] += saturate(other[x] - own[x] - 1);
        }
        for (int x = 0; x < picture.width; ++x)
            picture.at(x, y).openness -= picture.at(x, y).cover * hidden[x] * (kDarkest / kSamples);
    }
}

}  // namespace tw
