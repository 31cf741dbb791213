// A repeating picture with its mips, for painting from. It is packed to fit the processor's cache,
// on which the painter's speed depends.
#pragma once

#include "core/base/image/image.h"

namespace tw {

class BarkTile {
public:
    enum class Holds {
        bark,    // A linear colour, and a height from 0 to 1.
        noises,  // Four, each from -2 to 2.
    };
    using Mip = Grid<std::uint32_t>;

    // A scan is shrunk to what the painter can use.
    explicit BarkTile(Grid<Vec4> texels, Holds holds = Holds::bark);

    // The mip whose texels are about this share of the tile.
    const Mip& mip_for(float share) const;
    Vec4 mean() const { return mean_; }

private:
    std::vector<Mip> mips_;
    Vec4 mean_{0};
};

// The four bytes, 16 bits apart, so that one multiplication weighs them all.
inline std::uint64_t spread_bytes(std::uint32_t texel) {
    return (texel & 0x00FF00FFU) | std::uint64_t{texel & 0xFF00FF00U} << 24U;
}

inline Vec4 bark_in(const BarkTile::Mip& mip, Vec2 uv) {
    constexpr int kSteps = 16;  // Between two texels.
    const glm::ivec2 size(mip.width, mip.height);
    const glm::ivec2 place =
        glm::min(glm::ivec2(glm::fract(uv) * Vec2(size * kSteps)), size * kSteps - 1);
    const glm::uvec2 at = glm::uvec2(place) / unsigned{kSteps};
    const glm::uvec2 t = glm::uvec2(place) % unsigned{kSteps};
    const unsigned right = at.x + 1 < static_cast<unsigned>(size.x) ? at.x + 1 : 0;
    const auto row = [&](unsigned y) {
        const std::uint32_t* texels = &mip.at(0, static_cast<int>(y));
        return spread_bytes(texels[at.x]) * (kSteps - t.x) + spread_bytes(texels[right]) * t.x;
    };
    const std::uint64_t sum = row(at.y) * (kSteps - t.y) +
                              row(at.y + 1 < static_cast<unsigned>(size.y) ? at.y + 1 : 0) * t.y;
    const auto part = [&](unsigned shift) {
        return static_cast<float>(static_cast<int>(sum >> shift & 0xFFFFU)) *
               (1.F / (255 * kSteps * kSteps));
    };
    return {square(part(0)), square(part(32)), square(part(16)), part(48)};
}

// Noise needs no filtering.
inline Vec4 noises_in(const BarkTile::Mip& mip, Vec2 uv) {
    const auto index = [](float place, int size) {
        return std::min(static_cast<int>(glm::fract(place) * static_cast<float>(size)), size - 1);
    };
    const std::uint32_t texel =
        mip.cells[index(uv.y, mip.height) * mip.width + index(uv.x, mip.width)];
    return Vec4(glm::ivec4(texel & 255U, texel >> 8U & 255U, texel >> 16U & 255U, texel >> 24U)) *
               (4.F / 255) -
           2.F;
}

}  // namespace tw
