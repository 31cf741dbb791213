// A leaf's outline, veins, pigments and optics, and the mosaic of a shoot.
#include "core/files/images/png_writer.h"
#include "core/foliage/blades/margin.h"
#include "core/foliage/blades/pigments.h"
#include "core/foliage/blades/ribs.h"
#include "core/foliage/blades/venation.h"
#include "core/foliage/organ_mesh.h"
#include "tests/support/blades.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

#include "core/base/image/paint.h"
#include "core/base/polyline.h"
#include "core/foliage/blades/leaf_mask.h"

namespace tw::test {
namespace {

constexpr int kLeafSide = 256;

Document small(const char* id, Settings settings = {}) {
    settings.insert(settings.end(),
                    {"wood.fused=off", "bark.resolution=32", "layers.0.density=0.3"});
    return preset(id, settings);
}

BladeShape shape_from(const Margin& margin) {
    return ribbed_shape(margin, Window{margin.half_width(), 0, 1}.padded(), kLeafSide);
}

LayerSpec spec_from(const Document& document) {
    return built(document)->groups.at(0).prototypes->group.back();
}

TEST(Leaf, AVeinReachesEachLobeAndNoPartOfTheBladeIsFarFromOne) {
    for (const char* id :
         {"sugar_maple", "black_oak", "grown_oak", "silver_birch", "small_leaved_lime"}) {
        const Margin margin = drawn_margin(leaf_in(preset(id)));
        const BladeShape shape = shape_from(margin);
        const Venation veins = grow_veins(shape, 0, 1);
        Vec2 far(0);
        for (std::size_t i = 0; i < shape.edge.cells.size(); ++i) {
            if (shape.edge.cells[i] < -0.01F)
                far += Vec2(veins.from_any.cells[i] > 0.025F ? 1 : 0, 1);
        }
        EXPECT_LT(far.x / far.y, 0.02F) << id;
        for (const MarginTip& tip : tips_of(margin.points, margin.base)) {
            if (tip.prominence < 0.04F) break;
            EXPECT_LT(veins.from_main.nearest(shape.window.uv_of(tip.point)), 0.03F) << id;
        }
    }
}

TEST(Leaf, AMaplesRibsRadiateFromItsBaseAndAnOaksLeaveItsMidrib) {
    const auto from_base = [](const char* id) {
        const Margin margin = drawn_margin(leaf_in(preset(id)));
        return std::ranges::count_if(shape_from(margin).ribs, [&](const Vein& rib) {
            return rib.points[0] == margin.base &&
                   glm::distance(rib.points.back(), margin.base) > 0.5F;
        });
    };
    EXPECT_GE(from_base("sugar_maple"), 3);
    EXPECT_EQ(from_base("grown_oak"), 1);
}

TEST(Leaf, AnyPointsGiveALeaf) {
    LayerSpec spec = spec_from(small("apple"));
    for (std::uint32_t trial = 0; trial < 150; ++trial) {
        spec.look.margin.resize(trial % 9);
        for (std::uint32_t index = 0; Vec3 & point : spec.look.margin)
            point = glm::round(random_offset(derive(trial, 0, index++)) *
                               (trial % 2 == 0 ? 2.F : 20.F)) /
                    (trial % 2 == 0 ? 1.F : 10.F);
        const LeafMask mask = draw_leaf_mask(spec, 48, trial % 5);
        ASSERT_TRUE(std::ranges::all_of(mask.cells, [](const LeafTexel& own) {
            return std::isfinite(own.cover + own.shade + own.exposure + own.slope.x + own.slope.y);
        })) << trial;
    }
}

TEST(Leaf, ASilhouetteLyingAnyWayGrowsTheSameGreenLeaf) {
    const Scratch folder;
    for (const char* id : {"sugar_maple", "silver_birch", "black_oak"}) {
        const Margin margin = drawn_margin(leaf_in(preset(id)));
        const BladeShape shape = shape_from(margin);
        for (const float angle : {0.F, 1.F, kPi, 4.4F}) {
            const Vec2 up(std::sin(angle), std::cos(angle));
            const Image picture = paint(400, 400, [&](int x, int y) {
                const Vec2 way = Vec2(x - 200, y - 200) / 260.F;
                const Vec2 own(glm::dot(way, right_of(up)), glm::dot(way, up) + 0.45F);
                const bool is_stalk =
                    std::abs(own.x) < 0.008F && own.y > margin.base.y - 0.08F && own.y < 0.3F;
                return Pixel{is_stalk || shape.holds(own, 0) ? rgb(0) : rgb(0xffffff), 255};
            });
            const LayerSpec spec = spec_from(small(
                "apple",
                {"leaf.stalk=0", "leaf.image=" + folder.write("a.png", encode_png(picture))}));
            const LeafMask mask = draw_leaf_mask(spec, kLeafSide, 1);
            Vec2 same(0);
            for (std::size_t i = 0; i < mask.cells.size(); ++i)
                same += Vec2((mask.cells[i].cover > 0.5F) == (shape.edge.cells[i] < 0) ? 1 : 0, 1);
            EXPECT_GT(same.x / same.y, 0.93F) << id << ' ' << angle;
            const Vec3 colour = mean_colour(*make_organ_material(spec).material.colour);
            EXPECT_GT(colour.y, 1.2F * colour.x);
        }
    }
}

TEST(Leaf, APhotographGainsRelief) {
    const Material leaf =
        make_organ_material(
            spec_from(small("apple", {"leaf.image=" + case_file("leaf_paper.jpg")})))
            .material;
    ASSERT_TRUE(leaf.normal && leaf.has_veins);
    EXPECT_GT(std::ranges::count_if(leaf.normal->image().cells,
                                    [](Pixel own) { return decode_normal(own.colour).z < 0.99F; }),
              1000);
}

TEST(Leaf, IsYellowerInSpringAndInTheSunAndTurnsFromItsEdge) {
    const auto colour = [](const char* season, Colouring colouring, float exposure) {
        const LayerSpec spec = spec_from(small("sugar_maple", {std::string("season=") + season}));
        return Pigments(spec, to_linear(spec.look.colour), colouring).colour_at(exposure);
    };
    const auto redness = [](Vec3 own) { return own.x / own.y; };
    const Vec3 summer = colour("0.4", Colouring::usual, 0.5F);
    EXPECT_LT(glm::distance(summer, to_linear(leaf_in(preset("sugar_maple")).colour)), 0.002F);
    EXPECT_GT(redness(colour("0.1", Colouring::usual, 0.5F)), 1.1F * redness(summer));
    EXPECT_GT(colour("0.4", Colouring::sun, 0.5F).y,
              1.25F * colour("0.4", Colouring::shade, 0.5F).y);
    EXPECT_GT(redness(colour("0.65", Colouring::usual, 1)),
              2 * redness(colour("0.65", Colouring::usual, 0)));
}

TEST(Leaf, HasTheMeasuredOptics) {
    const Vec3 top(0.05F, 0.07F, 0.04F);
    const Vec3 passed = top * glow_of(top, LeafLook().translucency);
    EXPECT_NEAR(passed.y / top.y, 1.35F, 0.15F);
    EXPECT_LT(passed.z, 0.02F);
    EXPECT_NEAR(colour_beneath(top, 1).y / top.y, 1.85F, 0.2F);
}

TEST(Leaf, FewBladesOfAShootCutAnother) {
    for (const char* id :
         {"black_oak", "grown_oak", "european_beech", "sugar_maple", "small_leaved_lime"})
        EXPECT_LT(
            share_of_cut_blades(*built(small(id, {"leaf.resolution=128"}), BuildGoal::materials)),
            0.02F)
            << id;
}

TEST(Leaf, FromCloseByItsEdgeRipplesAndANeedleHasItsRealWidth) {
    LayerSpec spec = spec_from(small("apple", {"leaf.waves=0"}));
    const OrganPose pose{{0, 0, 0}, {0, 0, 1}, kUp, kUp, 0.06F, 0.002F};
    const Mesh calm = close_organ_mesh(spec, {&pose, 1});
    spec.look.waves = 1;
    const Mesh wavy = close_organ_mesh(spec, {&pose, 1});
    float most = 0;
    for (std::size_t i = 0; i < calm.vertices.size(); ++i)
        most = std::max(most, glm::distance(calm.vertices[i].position, wavy.vertices[i].position));
    EXPECT_GT(most, 0.08F * pose.width);
    spec.organ.kind = OrganKind::needle;
    const Vec3 size = close_organ_mesh(spec, {&pose, 1}).bounds().size();
    EXPECT_NEAR(size.x, pose.width, 0.15F * pose.width);
    EXPECT_NEAR(size.y, pose.width, 0.15F * pose.width);
}

}  // namespace
}  // namespace tw::test
