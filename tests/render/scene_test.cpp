// Light, shadows and weather, in pixels.
#include "core/base/geometry/flat_part.h"
#include "core/document/table/table.h"
#include "core/tree/close_up.h"
#include "render/viewport.h"
#include "tests/support/params.h"
#include "tests/support/studio.h"
#include "ui/layout/sections.h"

namespace tw::test {
namespace {

using SceneTest = Studio;

// Settings under which a row is not idle.
Settings setting_for(const Param& param) {
    if (param.key.starts_with("scene.lamps") || param.key == "render.attenuation_threshold") {
        return {fmt::format("scene.lamps.{}.kind=spot", param.index), "scene.sun_strength=0",
                fmt::format("scene.lamps.{}.position=2,7,3", param.index),
                fmt::format("scene.lamps.{}.target=0,2,0", param.index),
                fmt::format("scene.lamps.{}.intensity=20", param.index)};
    }
    if (param.key.starts_with("render.") && param.key.find("line") != std::string::npos)
        return {"render.view=wireframe"};
    if (param.key == "render.cartoon_edge_light") return {"render.view=cartoon"};
    if (param.key == "scene.cone_steepness") return {"TL_SHADOW=TL_CONICAL_BLOB_SHADOW"};
    return {};
}

TEST_F(SceneTest, EverySettingChangesThePicture) {
    for (const Param& param : all_params()) {
        // These change the traffic, or need a forest or a close camera, and have their own tests.
        if (param.stages != stage::kPicture || ui::section_of(param).page == ui::Page::lod ||
            param.key == "render.triangle_strips" || param.key == "render.cache_buffers" ||
            param.key == "render.close_up" || param.key == "render.lens_clearance" ||
            param.key == "render.depth_of_field" || param.key == "scene.auto_exposure")
            continue;
        Document document = with(sapling({"render.samples=4"}), setting_for(param));
        ASSERT_EQ(param.why_idle(document), nullptr) << param.key;
        const auto take = [&] {
            Shot shot = shot_of(document);
            shot.quality = {};
            shot.composition.time = 2;
            return picture(shot);
        };
        const Image before = take();
        param.set(document, another_value(param, document));
        EXPECT_GT(difference(take(), before), 0.0005F) << param.key;
    }
}

TEST_F(SceneTest, EachViewAndEachKindOfShadowLooksDifferent) {
    for (const char* key : {"render.view", "scene.shadow"}) {
        std::vector<Image> seen;
        for (const Choice& choice : param_at(key).choices) {
            const Image image = picture({fmt::format("{}={}", key, choice.name)});
            for (const Image& other : seen)
                EXPECT_GT(difference(image, other), 0.003F) << choice.name;
            seen.push_back(image);
        }
    }
}

TEST_F(SceneTest, LeavesCastShadowsThatMoveInTheWind) {
    // The camera looks straight down at the shadow, well away from the tree itself.
    Shot shot = shot_of(sapling({"scene.sun_azimuth=90", "scene.sun_elevation=20", "TL_WIND=0,0,3",
                                 "scene.backdrop=studio"}));
    shot.camera = {.target = {-10, 0, 0}, .distance = 10, .elevation = 90};
    const Image leafy = picture(shot);
    shot.composition.time = 1;
    EXPECT_GT(difference(picture(shot), leafy), 0.05F);
    shot.composition.time.reset();
    shot.composition.show_leaves = false;
    EXPECT_GT(brightness(picture(shot)), 1.05F * brightness(leafy));
}

TEST_F(SceneTest, ACloseUpAndItsLichenAndMossShow) {
    const auto close_to_bole = [&](const Settings& settings) {
        Shot shot = shot_of(with(bole({"Leaves=0"}), settings));
        shot.quality = {};
        shot.camera = {.target = {0, 0.7F, 0}, .distance = 0.7F};
        TreePtr& tree = shot.composition.plantings[0].tree;
        tree = with_close_up(tree, close_up_parts(*tree, shot.camera.focus({720, 720})));
        return picture(shot);
    };
    const Image plain = close_to_bole({});
    for (const char* setting : {"render.close_up=off", "bark.lichen=0.8", "wood.moss=0.8"})
        EXPECT_GT(difference(close_to_bole({setting}), plain), 0.003F) << setting;
}

TEST_F(SceneTest, DepthOfFieldSoftensOnlyWhatIsBehindACloseSubject) {
    const auto change_from = [&](Camera camera, bool is_transparent = false) {
        const auto take = [&](const char* setting) {
            Shot shot = shot_of(with(bole({"Leaves=0"}), {setting}));
            shot.quality = {};
            shot.camera = camera;
            shot.transparent = is_transparent;
            return picture(shot);
        };
        return difference(take("render.depth_of_field=4"), take("render.depth_of_field=0"));
    };
    const Camera beside_bole{.target = {0, 0.7F, 0}, .distance = 1, .elevation = 10};
    EXPECT_GT(change_from(beside_bole), 0.002F);
    EXPECT_EQ(change_from(beside_bole, true), 0);
    EXPECT_EQ(change_from({.target = {0, 2, 0}, .distance = 25}), 0);
    // The target is in the empty air, and the ground far behind it stays sharp.
    EXPECT_EQ(change_from({.target = {9, 8, 0}, .distance = 0.3F, .elevation = 85}), 0);
}

TEST_F(SceneTest, BacklitLeavesGlow) {
    const auto backlit = [&](const char* translucency) {
        return brightness(
            cut_out({"scene.sun_azimuth=180", "scene.sun_elevation=15", translucency}));
    };
    EXPECT_GT(backlit("leaf.translucency=1"), 1.4F * backlit("leaf.translucency=0"));
}

TEST_F(SceneTest, TheCameraOpensUpUnderACrownAndNowhereElse) {
    const auto gain = [&](bool is_under, float daylight) {
        Shot shot = shot_of(preset("european_beech", {"wood.fused=off", "leaf.resolution=64",
                                                      "bark.resolution=64", "render.samples=1"}));
        if (is_under) shot.camera = {{2, 9, 0}, 8, 0, -60};
        shot.composition.scene.sun_strength = shot.composition.scene.sky_strength = daylight;
        const float metered = brightness(picture(shot));
        shot.composition.scene.meters = false;
        return metered / brightness(picture(shot));
    };
    EXPECT_GT(gain(true, 1), 1.15F);
    EXPECT_NEAR(gain(false, 1), 1, 0.001);
    EXPECT_NEAR(gain(false, 0.1F), 1, 0.001);
}

TEST_F(SceneTest, OcclusionDarkensTheCrown) {
    EXPECT_LT(brightness(cut_out({"Leaves=30"})),
              0.9F * brightness(cut_out({"Leaves=30", "scene.occlusion=0"})));
}

TEST_F(SceneTest, SnowLiesOnWhatFacesUp) {
    const auto whitening = [&](float elevation) {
        Shot shot = shot_of(sapling({"season=1", "Ratio=0.06"}));
        shot.transparent = true;
        shot.camera.elevation = elevation;
        const float before = brightness(picture(shot));
        shot.composition.scene.snow = 0.6F;
        return brightness(picture(shot)) - before;
    };
    EXPECT_GT(whitening(80), 0.1F);
    EXPECT_GT(whitening(80), 3 * whitening(-80));
}

TEST_F(SceneTest, TheYearRunsFromBudThroughAutumnToBare) {
    const Image summer = cut_out({});
    const Image autumn = cut_out({"season=0.75"});
    EXPECT_LT(cover_of(cut_out({"season=0"})), 0.6F * cover_of(summer));
    EXPECT_GT(mean_of(summer).y, mean_of(summer).x);
    EXPECT_GT(mean_of(autumn).x, mean_of(autumn).y);
    EXPECT_LT(cover_of(cut_out({"season=1"})), 0.4F * cover_of(summer));
    const Image evergreen = cut_out({"season=1", "leaf.evergreen=true"});
    EXPECT_EQ(cover_of(evergreen), cover_of(summer));
    EXPECT_GT(mean_of(evergreen).y, mean_of(evergreen).x);
}

// Exports are written from FlatPart, so drawing its triangles shows what a file holds.
TEST_F(SceneTest, TheViewportAndExportsAgreeOnEveryFormOfLeaf) {
    for (const std::string form : {"card", "folded_card", "outline", "camera_facing"}) {
        Shot shot = shot_of(sapling({"leaf.form=" + form, "leaf.curl=40"}));
        shot.transparent = true;
        const Image viewport = picture(shot);
        auto tree = std::make_shared<Tree>(*shot.composition.plantings[0].tree);
        Part& leaves = tree->geometry.lods[0].parts.back();
        const FlatPart flat(leaves);
        std::vector<Vertex> vertices;
        std::vector<std::uint32_t> indices;
        vertices.reserve(flat.corner_count());
        for (std::size_t i = 0; i < flat.corner_count(); ++i)
            vertices.push_back(
                {flat.corner(i).position, pack(flat.corner(i).normal), {}, flat.corner(i).uv});
        for (std::size_t i = 0; i < flat.triangle_count(); ++i)
            std::ranges::copy(flat.triangle(i), std::back_inserter(indices));
        leaves.mesh = std::make_shared<Mesh>(vertices, indices);
        leaves.placements = nullptr;
        leaves.state.facing = Facing::fixed;
        shot.composition.plantings[0].tree = tree;
        EXPECT_NEAR(cover_of(picture(shot)) / cover_of(viewport), 1,
                    form == "camera_facing" ? 0.1 : 0.002)
            << form;
    }
}

TEST_F(SceneTest, TheViewportRefinesAtRestAndThenStops) {
    Viewport viewport;
    Shot shot = shot_of(sapling());
    for (int frame = 0; frame < 5; ++frame) viewport.update(shot, true);
    EXPECT_FALSE(viewport.refined());
    while (!viewport.refined()) viewport.update(shot, false);

    GLuint query = 0;
    GLuint primitives = 1;
    glGenQueries(1, &query);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    viewport.update(shot, false);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &primitives);
    EXPECT_EQ(primitives, 0);

    shot.camera.azimuth += 1;
    viewport.update(shot, true);
    EXPECT_FALSE(viewport.refined());
}

}  // namespace
}  // namespace tw::test
