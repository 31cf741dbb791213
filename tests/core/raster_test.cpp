// The rasteriser that bakes cards and billboards.
#include <gtest/gtest.h>

#include "core/base/key.h"
#include "core/base/raster/raster.h"

namespace tw::test {
namespace {

constexpr int kSide = 48;

// Counts how often each pixel is drawn.
struct Tally {
    static constexpr bool kSeesBacks = true;
    Grid<int> hits{kSide, kSide};
    float worst_depth = 0;

    static bool hides(int /*x*/, int /*y*/, float /*depth*/) { return false; }
    void plot(const Fragment& fragment) {
        ++hits.at(fragment.x, fragment.y);
        const float across = (2 * static_cast<float>(fragment.x) + 1) / kSide - 1;
        worst_depth = std::max(worst_depth, std::abs(fragment.depth - across));
    }
};

// A sheet that overhangs the picture, of uneven triangles, whose depth is its x.
Part crumpled_sheet(std::uint32_t cells, Key seed) {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 0; index < (cells + 1) * (cells + 1); ++index) {
        const glm::uvec2 at(index % (cells + 1), index / (cells + 1));
        const Key draws = derive(seed, 0, index);
        const Vec2 nudge = 0.2F * Vec2(signed_field(draws, 0), signed_field(draws, 1));
        const Vec2 place = 4.F * (Vec2(at) + nudge) / static_cast<float>(cells) - 2.F;
        vertices.push_back({.position = {place, place.x}});
        if (at.x < cells && at.y < cells)
            indices.insert(indices.end(), {index, index + 1, index + cells + 1, index + 1,
                                           index + cells + 2, index + cells + 1});
    }
    return {.mesh = std::make_shared<Mesh>(vertices, indices)};
}

TEST(Raster, ASheetCoversEachPixelOnceAtItsDepth) {
    const Texture texture{Texels::colour, {Image(1, 1)}};
    for (const std::uint32_t cells : {1, 3, 17, 96, 200}) {
        Tally tally;
        Rasteriser({Vec3(0), {1, 0, 0}, kUp, Vec2(1)}, kSide)
            .draw(FlatPart(crumpled_sheet(cells, cells)), texture, tally);
        EXPECT_EQ(std::ranges::count(tally.hits.cells, 1), kSide * kSide) << cells;
        EXPECT_LT(tally.worst_depth, 1e-3) << cells;
    }
}

}  // namespace
}  // namespace tw::test
