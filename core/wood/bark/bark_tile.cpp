#include "core/wood/bark/bark_tile.h"

#include <bit>

#include "core/base/image/paint.h"

namespace tw {

BarkTile::BarkTile(Grid<Vec4> texels, Holds holds) {
    constexpr int kMostSide = 1024;
    const auto packed = [&](int x, int y) {
        const Vec4 own = texels.at(x, y);
        // A square root gives dark values more of the 256 steps.
        const Vec4 unit =
            holds == Holds::bark ? Vec4(glm::sqrt(Vec3(own)), own.w) : own / 4.F + 0.5F;
        return std::bit_cast<std::uint32_t>(
            std::array{to_byte(unit.x), to_byte(unit.y), to_byte(unit.z), to_byte(unit.w)});
    };
    while (true) {
        if (texels.width <= kMostSide) mips_.push_back(paint(texels.width, texels.height, packed));
        if (texels.cells.size() == 1) break;
        texels = paint((texels.width + 1) / 2, (texels.height + 1) / 2, [&](int x, int y) {
            return (texels.at(2 * x, 2 * y) + texels.clamped(2 * x + 1, 2 * y) +
                    texels.clamped(2 * x, 2 * y + 1) + texels.clamped(2 * x + 1, 2 * y + 1)) /
                   4.F;
        });
    }
    mean_ = texels.cells[0];
}

const BarkTile::Mip& BarkTile::mip_for(float share) const {
    std::size_t mip = 0;
    // Slight aliasing looks like fine grain, and is preferred to blur.
    while (mip + 1 < mips_.size() && share * static_cast<float>(mips_[mip].width) > 2.2F) ++mip;
    return mips_[mip];
}

}  // namespace tw
