// Layers in pictures: wind, snow, the views and the shade between leaves.
#include "tests/support/studio.h"

namespace tw::test {
namespace {

using LayerPictures = Studio;

Document layered(const Settings& settings = {}) {
    return with(with_group(sapling({"1Branches=8", "2Branches=5"}), ready("Leafy shoots")),
                settings);
}

TEST_F(LayerPictures, WindMovesShootsWithoutChangingTheirSize) {
    Shot shot = shot_of(layered({"scene.wind=2,0,0"}));
    shot.transparent = true;
    const float at_rest = cover_of(picture(shot));
    shot.composition.time = 1;
    const Image first = picture(shot);
    shot.composition.time = 1.4F;
    EXPECT_GT(difference(first, picture(shot)), 0.01F);
    EXPECT_NEAR(cover_of(first) / at_rest, 1, 0.15);
}

TEST_F(LayerPictures, SnowLiesOnShoots) {
    const auto blue = [&](const char* snow) {
        Shot shot = shot_of(layered({snow}));
        shot.transparent = true;
        return mean_of(picture(shot)).z;
    };
    EXPECT_GT(blue("scene.snow=1"), 2 * blue("scene.snow=0"));
}

TEST_F(LayerPictures, ADraftThinsFarShootsAndKeepsTheirCover) {
    Shot shot = shot_of(preset("cherry_blossom", {"wood.fused=false", "blossom.density=36"}));
    shot.transparent = true;
    shot.quality.draft = true;
    const float whole = cover_of(picture(shot));
    const std::size_t triangles = renderer.stats().triangles;
    shot.quality.leaves = 7000;
    EXPECT_NEAR(cover_of(picture(shot)) / whole, 1, 0.2);
    EXPECT_LT(renderer.stats().triangles, triangles / 2);
}

TEST_F(LayerPictures, TheDegradedViewThinsShoots) {
    Shot shot = shot_of(layered({"render.view=degraded"}));
    const auto triangles = [&](float distance) {
        shot.composition.distance = distance;
        shot.composition.plantings[0].lod = 0;
        picture(shot);
        return renderer.stats().triangles;
    };
    EXPECT_LT(triangles(40), triangles(1) / 2);
}

}  // namespace
}  // namespace tw::test
