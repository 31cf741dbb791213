// Trees, attributes and geometry through the library, with no OpenGL.
#include <glm/gtc/type_ptr.hpp>

#include "core/document/table/table.h"
#include "core/files/trees/library.h"
#include "core/files/trees/recipe.h"
#include "core/tree/plain_mesh.h"
#include "tests/treelib/host.h"

namespace tw::test {
namespace {

std::vector<float> vertex_path(tw_tree* tree) {
    const float* first = TreeLib::getAttributefv(tree, TL_VERTEX_PATH);
    return {first, first + 13 * tw_get_int(tree, TL_VERTEX_PATH_LENGTH)};
}

Vec3 vector_of(tw_tree* tree, int attribute) {
    return glm::make_vec3(tw_get_floats(tree, attribute));
}

TEST(LibraryAtFirst, RefusesToWork) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");  // In a process that has never called it.
    const auto works = [] {
        return tw_create_tree() != nullptr || tw_save_attributes() != 0 ||
               std::string(tw_error()).find("tw_init") == std::string::npos;
    };
    EXPECT_EXIT(std::exit(works() ? 1 : 0), testing::ExitedWithCode(0), "");
}

TEST_F(Library, SaysWhatLoadingChanged) {
    ASSERT_NE(tw_load_tree(folder.write("a.cfg", "Levels=2\n1DownAngle=400").c_str()), nullptr);
    EXPECT_THAT(tw_warnings(), AllOf(HasSubstr("1DownAngle"), HasSubstr("Using 180")));
    tw_load_tree("olive");
    EXPECT_STREQ(tw_warnings(), "");
}

TEST_F(Library, ExportsTheWindAsItIsNow) {
    tw_tree* tree = tw_load_tree("lsystem_plant");
    tw_set_parameter(nullptr, "scene.wind", "0,0,3");
    ASSERT_TRUE(tw_export(tree, (folder / "a.glb").c_str(), nullptr));
    EXPECT_EQ(must(load_recipe(folder / "a.glb")).scene.wind, Vec3(0, 0, 3));
}

TEST_F(Library, KeepsAnExportsWarnings) {
    tw_tree* tree = tw_load_tree("lsystem_plant");
    tw_set_parameter(nullptr, "scene.snow", "0.5");
    ASSERT_TRUE(tw_export(tree, (folder / "a.glb").c_str(), nullptr));
    EXPECT_THAT(tw_warnings(), HasSubstr("snow"));
}

TEST_F(Library, HasTreeLibsDefaultsAndDomains) {
    TreeLib::loadAttributes(nullptr, defaults);
    tw_tree* tree = tw_create_tree();
    using Defaults = std::vector<std::pair<int, float>>;
    // clang-format off
    const Defaults of_both{
        {TL_SHADOW, TL_CONICAL_BLOB_SHADOW}, {TL_AUTO_BALANCE, 1}, {TL_ROTATE_LEAVES, 1}, {TL_AGE, 30},
        {TL_LOD, 1}, {TL_LOD_FALLOFF, 1}, {TL_LEAF_SIZE, 1.2F}, {TL_SEGMENT_LENGTH, 1},
        {TL_GENERATION_RADIUS, 0.01F}, {TL_VARIANCE, 0.3F}, {TL_LOWER_MIN_DEVIATION, kPi / 16},
        {TL_UPPER_MIN_DEVIATION, kPi / 8}, {TL_IDEAL_CHILD_DEVIATION, kPi / 4},
        {TL_CHILD_DEVIATION_TOLERANCE, kPi / 4}, {TL_VERTICAL_ORIENTATION, 0.2F},
        {TL_FLEETING_ORIENTATION, 0.4F}, {TL_MIN_BRANCH_AGE, 5}, {TL_MAX_BRANCH_AGE, 20},
        {TL_LEAF_IDEAL_BRANCH_AGE, 6}, {TL_LEAF_BRANCH_AGE_TOLERANCE, 8},
        {TL_SHADOW_CONE_STEEPNESS, 0.1F}, {TL_BOTTOM_CAP, TL_FLAT_CAP}, {TL_BOTTOM_CAP_STEEPNESS, 1}};
    const Defaults global_only{
        {TL_MAX_VIEWING_DISTANCE, 600}, {TL_SCALE, 1}, {TL_ANISOTROPY, 2}, {TL_IMPOSTER_RANGE, 100},
        {TL_SNOW_DENSITY, 0}, {TL_RENDER_STRATEGY, TL_BEST_AVAILABLE}, {TL_IMPOSTER_RESOLUTION, 128},
        {TL_MAX_IMPOSTERS_PER_FRAME, 5}, {TL_USE_BARK_SHADERS, 1}};
    // clang-format on
    for (const auto& [attribute, usual] : of_both) {
        SCOPED_TRACE(attribute);
        // Half is in range for every number, and the flags and choices are 0 or 1.
        const bool is_whole = attribute == TL_AUTO_BALANCE || attribute == TL_ROTATE_LEAVES;
        const float other = attribute == TL_BOTTOM_CAP ? 1 : is_whole ? 0 : usual / 2;
        EXPECT_EQ(tw_get_float(tree, attribute), usual);
        EXPECT_EQ(tw_get_int(tree, attribute), static_cast<int>(usual));

        EXPECT_TRUE(tw_set_float(tree, attribute, other)) << tw_error();
        EXPECT_EQ(tw_get_float(tree, attribute), other);
        EXPECT_EQ(tw_get_float(nullptr, attribute), usual);
    }
    for (const auto& [attribute, usual] : global_only) {
        SCOPED_TRACE(attribute);
        EXPECT_EQ(tw_get_float(nullptr, attribute), usual);
        EXPECT_TRUE(tw_set_float(nullptr, attribute, usual));
        EXPECT_FALSE(tw_set_float(tree, attribute, usual));
    }
    EXPECT_EQ(vector_of(nullptr, TL_WIND), Vec3(0.5F, 0, 0));
    EXPECT_EQ(tw_get_int(nullptr, TL_EXPORTED_FLOATS_PER_VERTEX), 13);
    EXPECT_THAT(tw_get_string(nullptr, TL_VERSION), HasPattern("^[0-9]+(\\.[0-9]+){2}$"));
    EXPECT_GE(tw_get_int(nullptr, TL_VERSION), 100);
}

TEST_F(Library, AMisuseIsAnErrorThatSaysWhy) {
    tw_tree* tree = tw_create_tree();
    tw_tree* stale = tw_create_tree();
    TreeLib::discardTree(stale);
    const Vec3 zero(0);
    const Vec3 lost(std::nanf(""));
    const auto says = [](bool worked, const char* words) {
        EXPECT_FALSE(worked) << words;
        EXPECT_THAT(TreeLib::getAttributecv(nullptr, TL_ERROR), HasSubstr(words));
    };
    says(tw_set_int(tree, TL_NODES, 1), "TL_NODES can only be read");
    says(tw_set_int(nullptr, TL_SEED, 1), "TL_SEED needs a tree");
    says(tw_get_floats(tree, TL_AGE) != nullptr, "TL_AGE is a float, not floats");
    says(tw_get_int(tree, 7) != 0, "no attribute 7");
    says(tw_set_float(tree, TL_AGE, -1), "(TL_AGE) cannot be '-1'");
    says(tw_set_float(tree, TL_AGE, lost.x), "cannot be 'nan'");
    says(tw_set_int(nullptr, TL_RENDER_STRATEGY, 6), "TL_RENDER_STRATEGY cannot be '6'");
    says(tw_set_string(tree, TL_BARK_TEXTURE, nullptr), "cannot be NULL");
    says(tw_set_parameter(tree, "sede", "1"), "The nearest is 'seed'");
    says(tw_set_parameter(tree, "render.view", "cartoon"), "is global");
    says(tw_rebuild_tree(stale), "discarded");
    says(tw_discard_tree(stale), "discarded");
    says(tw_put_tree(tree, &zero.x, &kUp.x, &kUp.x), "at right angles");
    says(tw_put_tree(tree, &zero.x, &kUp.x, &lost.x), "at right angles");
    says(tw_put_tree(tree, &lost.x, &kUp.x, &zero.x), "not finite");
    says(tw_load_tree("no such tree") != nullptr, "no such tree");
    says(tw_get_draw_call(tree, 9, 0) != nullptr, "there is no LOD 9");
    says(tw_render_composition(), "no OpenGL context");
    EXPECT_TRUE(tw_discard_tree(nullptr));
}

TEST_F(Library, ASeedGivesItsTreeAndChangesWaitForARebuild) {
    tw_tree* tree = tw_create_tree();
    const std::vector<float> first = vertex_path(tree);
    EXPECT_EQ(vertex_path(tw_create_tree_from_seed(tw_get_int(tree, TL_SEED))), first);
    EXPECT_NE(vertex_path(tw_create_tree()), first);
    TreeLib::rebuildTree(tree);
    EXPECT_EQ(vertex_path(tree), first);

    const float* kept = tw_get_floats(tree, TL_VERTEX_PATH);
    TreeLib::setAttribute(tree, TL_LOD, 2.0);
    TreeLib::setAttribute(tree, TL_BOTTOM_CAP, TL_POINTY_CAP);
    EXPECT_EQ(tw_get_floats(tree, TL_VERTEX_PATH), kept);
    TreeLib::rebuildTree(tree);
    EXPECT_GT(vertex_path(tree).size(), first.size());

    const float radius = tw_get_float(tree, TL_RADIUS);
    tw_set_float(nullptr, TL_SCALE, 100);
    EXPECT_EQ(tw_get_float(tree, TL_RADIUS), radius);
    TreeLib::rebuildTree(tree);
    EXPECT_NEAR(tw_get_float(tree, TL_RADIUS), 100 * radius, 0.01F);
}

TEST_F(Library, AFailedRebuildLeavesTheTreeAsItWas) {
    tw_tree* tree = tw_load_tree("monopodial_tree");
    const std::vector<float> before = vertex_path(tree);
    set(tree, {"lsystem.rules=A -> ["});
    EXPECT_FALSE(tw_rebuild_tree(tree));
    EXPECT_THAT(tw_error(), HasSubstr("line 1"));
    EXPECT_EQ(vertex_path(tree), before);
}

TEST_F(Library, TheStackHolds256AndSlotsAreNeverUsedTwice) {
    for (int depth = 0; depth < 256; ++depth) {
        tw_set_int(nullptr, TL_MAX_VIEWING_DISTANCE, depth);
        ASSERT_TRUE(TreeLib::pushAttributes());
    }
    EXPECT_FALSE(TreeLib::pushAttributes());
    for (int depth = 255; depth >= 0; --depth) {
        ASSERT_TRUE(TreeLib::popAttributes());
        ASSERT_EQ(tw_get_int(nullptr, TL_MAX_VIEWING_DISTANCE), depth);
    }
    EXPECT_FALSE(TreeLib::popAttributes());

    tw_tree* tree = tw_create_tree_from_seed(5);
    tw_set_int(nullptr, TL_AGE, 12);
    const int slot = TreeLib::saveAttributes();
    EXPECT_TRUE(TreeLib::loadAttributes(tree, slot));
    TreeLib::rebuildTree(tree);
    EXPECT_EQ(vertex_path(tree), vertex_path(tw_create_tree_from_seed(5)));
    EXPECT_TRUE(TreeLib::freeAttributes(slot));
    EXPECT_FALSE(TreeLib::freeAttributes(slot) || TreeLib::loadAttributes(nullptr, slot));
    EXPECT_TRUE(TreeLib::freeAttributes(0) && TreeLib::loadAttributes(nullptr, 0));
    EXPECT_GT(TreeLib::saveAttributes(), slot);
}

TEST_F(Library, ThePathsAreASoundMeshInsideTheBoxAndTheRadius) {
    tw_tree* tree = tw_create_tree_from_seed(3);
    const Box box{vector_of(tree, TL_BOX_LOWER_CORNER), vector_of(tree, TL_BOX_UPPER_CORNER)};
    const auto is_inside = [&](Vec3 point) {
        return glm::clamp(point, box.lower, box.upper) == point &&
               glm::distance(point, box.centre()) <= tw_get_float(tree, TL_RADIUS);
    };
    EXPECT_EQ(vector_of(tree, TL_CENTER), box.centre());
    const std::span vertices(
        reinterpret_cast<const PlainVertex*>(tw_get_floats(tree, TL_VERTEX_PATH)),
        tw_get_int(tree, TL_VERTEX_PATH_LENGTH));
    for (const PlainVertex& vertex : vertices) {
        ASSERT_TRUE(is_inside(vertex.position));
        ASSERT_NEAR(glm::length(glm::cross(vertex.normal, vertex.tangent)), 1, 1e-3F);
        ASSERT_TRUE(vertex.position.y > 0.01F || vertex.wind_strength < 1e-3F);
    }
    EXPECT_GT(std::ranges::max(vertices, {}, &PlainVertex::wind_strength).wind_strength, 0.02F);
    const std::span indices(TreeLib::getAttributeiv(tree, TL_INDEX_PATH),
                            tw_get_int(tree, TL_INDEX_PATH_LENGTH));
    EXPECT_EQ(indices.size() % 3, 0);
    EXPECT_EQ(std::ranges::max(indices) + 1, vertices.size());
    const std::span leaves(reinterpret_cast<const Vec3*>(tw_get_floats(tree, TL_LEAF_PATH)),
                           tw_get_int(tree, TL_LEAVES));
    EXPECT_GT(leaves.size(), 50);
    EXPECT_TRUE(std::ranges::all_of(leaves, is_inside));
    EXPECT_GT(tw_get_int(tree, TL_NODES), 50);
    EXPECT_EQ(tw_get_int(tree, TL_FACES), 0);
}

TEST_F(Library, LoadsEveryPresetAndSetsEveryParameter) {
    int count = 0;
    for (; tw_preset_name(count) != nullptr; ++count) {
        const char* name = tw_preset_name(count);
        tw_tree* tree = tw_load_tree(name);
        // A shoot is one batch of leaves.
        const TreePtr own = built(preset(name));
        std::size_t batches = 0;
        for (const Part& part : own->geometry.lods[0].parts)
            batches += part.placements && part.blades > 0 ? part.copies() : 0;
        EXPECT_EQ(tw_get_int(tree, TL_LEAVES), batches) << name;
        tw_discard_tree(tree);
    }
    EXPECT_EQ(count, built_in_presets().size());
    tw_tree* tree = tw_create_tree();
    for (count = 0; tw_parameter_name(count) != nullptr; ++count) {
        const char* name = tw_parameter_name(count);
        tw_tree* owner = tw_get_parameter(tree, name) != nullptr ? tree : nullptr;
        EXPECT_TRUE(tw_set_parameter(owner, name, tw_get_parameter(owner, name))) << tw_error();
    }
    EXPECT_EQ(count, all_params().size());
}

TEST_F(Library, WalksLevelsBonesAndBillboardsAndExports) {
    tw_tree* tree = tw_create_tree_from_seed(3);
    ASSERT_EQ(tw_lod_count(tree), 4);
    std::vector<int> triangles(4);
    for (int lod = 0; lod < 4; ++lod) {
        for (int index = 0; index < tw_draw_call_count(tree, lod); ++index) {
            const tw_draw_call& part = *tw_get_draw_call(tree, lod, index);
            triangles[lod] += part.index_count / 3;
            EXPECT_LT(*std::max_element(part.indices, part.indices + part.index_count),
                      part.vertex_count);
            EXPECT_TRUE(part.colour.width > 0 && part.is_cut_out == (part.surface >= TW_LEAVES));
            if (lod == 3) continue;
            EXPECT_LT(*std::max_element(part.bones, part.bones + part.vertex_count),
                      tw_bone_count(tree, lod));
        }
    }
    EXPECT_THAT(triangles, ElementsAre(testing::Gt(600), AllOf(testing::Gt(500), testing::Le(600)),
                                       AllOf(testing::Gt(150), testing::Le(200)), 6));
    EXPECT_EQ(tw_get_bone(tree, 1, 1)->parent, 0);
    EXPECT_GT(tw_get_bone(tree, 1, 1)->tail[1], 2);
    EXPECT_EQ(tw_get_billboard(tree, tw_billboard_count(tree) - 1)->vertex_count, 4);

    const std::string file = folder / "tree.glb";
    EXPECT_FALSE(tw_export(tree, file.c_str(), std::array<const char*, 2>{"wnd=bones"}.data()));
    EXPECT_TRUE(
        tw_export(tree, file.c_str(), std::array<const char*, 3>{"lod=1", "wind=bones"}.data()));
    EXPECT_EQ(vertex_path(tw_load_tree(file.c_str())), vertex_path(tree));
    EXPECT_TRUE(tw_export(tree, file.c_str(),
                          std::array<const char*, 4>{"wind=none", "target=web", "lod=2"}.data()));
    EXPECT_THAT(contents_of(file), AllOf(HasSubstr("COLOR_0"), Not(HasSubstr("TEXCOORD_1"))));
}

}  // namespace
}  // namespace tw::test
