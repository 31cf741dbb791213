// What the renderer leaves out for speed, and what must stay the same without it.
#include "core/files/images/codec.h"
#include "render/passes/even_light.h"
#include "render/passes/grass_grids.h"
#include "tests/support/studio.h"

namespace tw::test {
namespace {

using Shortcuts = Studio;

bool has_even_light(const Shot& shot) {
    RenderStats stats;
    const Batch batch = Batcher().visible(shot, stats).at(0);
    return is_evenly_lit(shot, batch, batch.parts.back());
}

TEST_F(Shortcuts, ACrownOfSmallLeavesHasTheLightThatEachPixelWouldGiveIt) {
    const Document tree = with(preset("paper_black_oak"), {"scene.fog=0.5"});
    const Shot even = shot_of(tree);
    // A black lamp adds no light, but one that is in reach has every pixel lit.
    const Shot exact =
        shot_of(with(tree, {"scene.lamps.0.kind=point", "scene.lamps.0.colour=#000000",
                            "scene.lamps.0.position=0,5,0"}));
    ASSERT_TRUE(has_even_light(even));
    ASSERT_FALSE(has_even_light(exact));
    const Image quick = picture(even);
    const Image slow = picture(exact);
    // A leaf that is seen edge on differs, so patches of the crown are compared.
    EXPECT_EQ(difference(resized(quick, 16, 16), resized(slow, 16, 16)), 0);
    EXPECT_NEAR(brightness(quick) / brightness(slow), 1, 0.005);
}

TEST_F(Shortcuts, NearLeavesAreLitAtEachPixel) {
    Shot shot = shot_of(preset("paper_black_oak"));
    shot.camera.distance = 7;
    EXPECT_FALSE(has_even_light(shot));
}

// Of the blades that a grid skips, how many there are, and how many would reach into the picture.
glm::ivec2 skipped_blades(const Shot& shot, const GrassGrid& grid) {
    constexpr float kTallest = 0.37F;
    const Mat4 to_clip = shot.camera.projection(1) * shot.camera.view();
    const int corners = grid.is_near ? 9 : 3;
    std::vector<bool> is_drawn(static_cast<std::size_t>(grid.side) * grid.side);
    for (std::size_t run = 0; run < grid.first_corners.size(); ++run)
        std::fill_n(is_drawn.begin() + grid.first_corners[run] / corners,
                    grid.corner_counts[run] / corners, true);
    const float spacing = grid.width / static_cast<float>(grid.side);
    glm::ivec2 counts(0);
    for (int blade = 0; blade < std::ssize(is_drawn); ++blade) {
        if (is_drawn[blade]) continue;
        const Vec2 cell = glm::floor(grid.centre / spacing) +
                          Vec2(glm::ivec2(blade % grid.side, blade / grid.side) - grid.side / 2);
        Vec3 root = Vec3(cell.x + 0.5F, 0, cell.y + 0.5F) * spacing;
        root.y = glm::dot(ground_rise_of(shot.composition), root);
        const auto is_seen = [&](float height) {
            const Vec4 clip = to_clip * Vec4(root + kUp * height, 1);
            return std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w;
        };
        counts += glm::ivec2(1, is_seen(0) || is_seen(kTallest * grid.blade_scale) ? 1 : 0);
    }
    return counts;
}

TEST_F(Shortcuts, GrassGoesOnUntilItsBladesLookSmall) {
    for (const char* id : {"paper_black_oak", "male_fern"}) {
        Shot shot = shot_of(preset(id));
        shot.camera.target = {0, 0.3F, 0};
        shot.camera.elevation = 15;
        for (const float distance : {0.5F, 2.F, 20.F}) {
            shot.camera.distance = distance;
            const GrassGrid last = grass_grids(shot).back();
            const float tall_blade = 0.15F * last.blade_scale;
            EXPECT_LT(tall_blade / last.width, 0.3F * kDegree) << id << distance;
        }
    }
}

TEST_F(Shortcuts, OnlyGrassThatIsOutOfViewIsSkipped) {
    for (const char* slope : {"wood.slope=0", "wood.slope=20"}) {
        Shot shot = shot_of(sapling({slope}));
        for (const Vec2 angles : {Vec2(0, 2), Vec2(50, 25), Vec2(200, 80)}) {
            shot.camera.azimuth = angles.x;
            shot.camera.elevation = angles.y;
            glm::ivec2 counts(0);
            for (const GrassGrid& grid : grass_grids(shot)) counts += skipped_blades(shot, grid);
            EXPECT_GT(counts.x, 1000) << slope << angles.x;
            EXPECT_EQ(counts.y, 0) << slope << angles.x;
        }
    }
}

}  // namespace
}  // namespace tw::test
