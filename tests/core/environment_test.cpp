// Distances from shapes, and the outlines that are found in pictures.
#include <gmock/gmock.h>

#include "core/files/images/png_writer.h"
#include "core/structure/environment/environment_maker.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace tw::test {
namespace {

constexpr Pixel kBlack{rgb(0x101010), 255};
constexpr Pixel kWhite{rgb(0xf4f0e6), 255};
constexpr Pixel kClear{rgb(0x101010), 0};

Result<Environment> with_mesh(const std::string& text, ShapeRole role) {
    const Scratch folder;
    Document document;
    document.shapes = {{.role = role, .mesh = folder.write("shape.obj", text)}};
    Assets assets;
    const Result<> read = read_surroundings(document, assets);
    return read ? EnvironmentMaker().make(document, assets) : read.error();
}

// A ball of radius 0.3, off to the right of a trunk that is 0.06 wide.
float from_lollipop(Vec2 place) {
    const Vec2 beyond = glm::abs(place - Vec2(0, 0.25F)) - Vec2(0.03F, 0.2F);
    return std::min(glm::distance(place, Vec2(0.1F, 0.65F)) - 0.3F, std::max(beyond.x, beyond.y));
}

TEST(Bodies, EachFormMeasuresFromItsSurface) {
    for (const auto& [form, point, distance] : {
             std::tuple{ShapeForm::box, Vec3(0, 0, 0), -1.F},
             {ShapeForm::box, {5, 6, 0}, std::sqrt(32.F)},
             {ShapeForm::sphere, {0, 2.5F, 0}, 0.5F},
             {ShapeForm::cylinder, {0.6F, 0, 0.8F}, 0},
             {ShapeForm::cone, {0.5F, 0, 0}, 0},
             {ShapeForm::cone, {0, -3, 0}, 1},
             {ShapeForm::cone, {0, -1.9F, 0}, -0.1F},
         }) {
        const Vec3 middle(1, 2, 3);
        EXPECT_NEAR(Body({.form = form, .position = middle, .size = {2, 4, 2}}, nullptr)
                        .distance(middle + point),
                    distance, 0.01F);
    }
    EXPECT_NEAR(Body({.size = {8, 1, 1}, .turn = 90}, nullptr).distance({0, 0, 5}), 1, 1e-4F);
}

TEST(Bodies, AMeshHasAnInsideThoughItsPiecesOverlapOrAFaceIsFlipped) {
    const std::string cube = box_obj({Vec3(-1, 1, -1), Vec3(1, 3, 1)});
    const std::string flipped = cube.substr(0, cube.rfind("f ")) + "f -3 -1 -5 -7\n";
    for (const std::string& text :
         {cube, flipped, cube + box_obj({Vec3(-0.5F, 1.5F, -0.5F), Vec3(0.5F, 4, 0.5F)})}) {
        const Environment around = must(with_mesh(text, ShapeRole::crown));
        EXPECT_NEAR(around.crown_distance({0.2F, 1.7F, 0}), -0.45F, 0.26F);
        EXPECT_FLOAT_EQ(around.crown_distance({3, 2, 0}), 2);
    }
}

TEST(Bodies, ManyPointsAtOnceAreAsFarFromALooseCrownAsEachAlone) {
    Environment around;
    for (const ShapeForm form :
         {ShapeForm::sphere, ShapeForm::box, ShapeForm::cone, ShapeForm::cylinder})
        around.bodies.emplace_back(SceneShape{.role = ShapeRole::pad,
                                              .form = form,
                                              .position = {around.bodies.size(), 0, 0},
                                              .size = {2, 1, 1.5F},
                                              .turn = 20,
                                              .looseness = 0.8F},
                                   nullptr);
    around.bodies.emplace_back(SceneShape{.role = ShapeRole::trellis, .wires = 3}, nullptr);
    std::vector<Vec3> points;
    for (int sample = 0; sample < 5001; ++sample) {
        const Key draws = derive(1, 0, sample);
        points.emplace_back(1 + 3 * signed_field(draws, 0), signed_field(draws, 1),
                            signed_field(draws, 2));
    }
    const Buffer<float> distances = around.crown_distances(points);
    for (std::size_t i = 0; i < points.size(); ++i)
        ASSERT_EQ(distances[i], around.crown_distance(points[i])) << i;
    EXPECT_GT(std::ranges::count_if(distances, [](float distance) { return distance < 0; }), 500);
}

TEST(Bodies, ASheetIsAnObstacleButNoCrownAndAnOpenBoxIsEither) {
    const std::string sheet = "v 1 0 -5\nv 1 0 5\nv 1 5 5\nv 1 5 -5\nf 1 2 3 4\n";
    EXPECT_FLOAT_EQ(must(with_mesh(sheet, ShapeRole::obstacle)).obstacle_distance({0, 2, 0}), 1);
    const std::string cube = box_obj({Vec3(0), Vec3(1)});
    EXPECT_THAT(error_of(with_mesh(sheet, ShapeRole::crown)),
                AllOf(HasSubstr("shapes.0"), HasSubstr("shape.obj surrounds no space")));
    const std::string tray = cube.substr(0, cube.rfind("f "));
    EXPECT_LT(must(with_mesh(tray, ShapeRole::crown)).crown_distance(Vec3(0.5F)), -0.4F);
    EXPECT_GT(must(with_mesh(tray, ShapeRole::crown)).crown_distance({1.3F, 0.5F, 0.5F}), 0.2F);
    EXPECT_GT(must(with_mesh(tray, ShapeRole::obstacle)).obstacle_distance(Vec3(0.5F)), 0.4F);
    EXPECT_THAT(error_of(with_mesh("v 0 0 0\n", ShapeRole::obstacle)), HasSubstr("no faces"));
}

TEST(Bodies, AWallTakesMoreLightThanANeighbour) {
    const auto light_beside = [](ShapeRole role) {
        return Environment{
            {Body({.role = role, .position = {1, 50, 0}, .size = {1, 100, 400}}, nullptr)}}
            .light_at({0, 1, 0})
            .share;
    };
    EXPECT_NEAR(light_beside(ShapeRole::obstacle), 0.5, 0.1);
    EXPECT_NEAR(light_beside(ShapeRole::neighbour), 0.62, 0.08);
    EXPECT_FLOAT_EQ(light_beside(ShapeRole::crown), 1);
}

TEST(Tracing, ACutOutAPaintingAndALineSketchGiveTheSameTree) {
    const auto solid = [](Vec2 place) { return from_lollipop(place) < 0; };
    // Its pencil skips here and there, and the foot is left open.
    const auto lines = [](Vec2 place) {
        return std::abs(from_lollipop(place)) < 0.004F && place.y > 0.056F &&
               std::fmod(place.y, 0.17F) > 0.012F;
    };
    for (const Image& picture :
         {picture_of(solid, kWhite, kClear), picture_of(solid, kBlack, kWhite),
          picture_of(solid, kWhite, kBlack), picture_of(lines, kBlack, kWhite),
          picture_of(lines, kBlack, kClear)}) {
        const Tracing traced = must(trace_tree(picture));
        const OutlineView view(&traced, {});
        EXPECT_NEAR(view.bounds().lower.x, -0.2 / 0.9, 0.03);
        EXPECT_NEAR(view.bounds().upper.x, 0.4 / 0.9, 0.03);
        EXPECT_NEAR(view.distance({0.11F, 0.667F}), -0.33, 0.04);
        ASSERT_FALSE(view.trunk().empty());
        EXPECT_NEAR(view.trunk().back().y, 0.35, 0.05);
        EXPECT_NEAR(view.trunk().back().z, 0.035, 0.012);
    }
}

TEST(Tracing, AConeOnItsBaseIsAllCrown) {
    const Tracing traced = must(trace_tree(picture_of(
        [](Vec2 place) { return std::abs(place.x) < 0.2F * (1 - place.y); }, kBlack, kClear)));
    EXPECT_THAT(OutlineView(&traced, {}).trunk(), testing::IsEmpty());
}

TEST(Tracing, APictureWithNoOutlineIsRefusedWithTheReason) {
    const auto nowhere = [](Vec2) { return false; };
    const auto everywhere = [](Vec2 place) {
        return std::sin(90 * place.x) * std::sin(70 * place.y) > 0;
    };
    const auto stroke = [](Vec2 place) {
        return std::abs(place.x - place.y + 0.5F) < 0.004F && std::abs(place.x) < 0.3F;
    };
    const auto dot = [](Vec2 place) { return glm::distance(place, Vec2(0, 0.5F)) < 0.008F; };
    for (const auto& [picture, reason] :
         {std::pair{picture_of(nowhere, kBlack, kWhite), "one colour"},
          {picture_of(nowhere, kBlack, kClear), "transparent all over"},
          {picture_of(everywhere, kBlack, kWhite), "neither transparent nor plain"},
          {picture_of(stroke, kBlack, kWhite), "surround nothing"},
          {picture_of(dot, kBlack, kWhite), "8 pixels"}}) {
        const Scratch folder;
        const Outcome outcome = treewright(
            {"info", "paper_black_oak", "--outline", folder.write("a.png", encode_png(picture))});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.png has no outline"), HasSubstr(reason)));
    }
}

}  // namespace
}  // namespace tw::test
