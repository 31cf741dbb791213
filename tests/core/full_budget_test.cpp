// The full tree's budget of triangles, whatever its layers are made of.
#include <tiny_obj_loader.h>
#include <glm/gtc/type_ptr.hpp>

#include "core/export/export.h"
#include "core/export/scene/build_scene.h"
#include "core/export/scene/lightening.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(FullBudget, HoldsForEveryOrgan) {
    for (const char* id : {"box_hedge", "european_beech"}) {
        for (const char* organ :
             {"leafy_shoot", "needled_shoot", "frond", "flower", "fruit", "cone"}) {
            const Document document = preset(id, {fmt::format("layers.0.organ={}", organ)});
            EXPECT_LE(built(document)->geometry.lods[0].triangle_count(), document.lod.full_budget)
                << id << ' ' << organ;
        }
    }
}

TEST(FullBudget, NeverCostsALeaf) {
    for (const char* organ :
         {"layers.0.organ=leafy_shoot", "layers.0.organ=frond", "layers.0.organ=cone"})
        EXPECT_EQ(built(preset("apple", {organ, "lod.full_budget=1000"}))->leaf_count(),
                  built(preset("apple", {organ, "lod.full_budget=60000000"}))->leaf_count())
            << organ;
}

TEST(FullBudget, CardsShowTheOrgansThatTheyStandFor) {
    const TreePtr tree =
        built(preset("apple", {"lod.full_budget=1000", "season=0.6"}), BuildGoal::materials);
    const std::vector<Part>& parts = tree->geometry.lods[0].parts;
    const auto cards = std::ranges::find_if(
        parts, [&](const Part& part) { return tree->material(part).name == "layer2_card_fruit"; });
    ASSERT_NE(cards, parts.end());
    EXPECT_EQ(cards->mesh->triangle_count(), 4);
    const Image& picture = tree->material(*cards).colour->image();
    const Pixel middle =
        picture.nearest((cards->mesh->vertices[0].uv + cards->mesh->vertices[3].uv) / 4.F);
    EXPECT_EQ(middle.alpha, 255);
    EXPECT_GT(middle.colour.r, 2 * middle.colour.b);
}

TEST(FullBudget, HoldsInAFormatThatHasNoCutOuts) {
    const Document beech = preset("european_beech", {"layers.0.organ=cone", "leaf.blades=12"});
    EXPECT_LE(must(measure_export(beech, {Format::ply})).triangles.at(0), beech.lod.full_budget);
}

float area_of_foliage(std::span<const Part> parts) {
    float area = 0;
    for (const Part& part : parts) {
        if (!part.is_foliage() || !part.placements) continue;
        for (const Placement& copy : *part.placements)
            area += part.mesh->area() * square(copy.size);
    }
    return area;
}

TEST(LightFiles, TheHeaviestKindsOfPlantKeepToEachFormatsSize) {
    for (const char* id : {"stone_pine", "alder", "hawthorn", "horse_chestnut", "small_leaved_lime",
                           "paper_weeping_willow"}) {
        for (const auto& [format, most] :
             {std::pair(Format::glb, 90e6), {Format::obj, 160e6}, {Format::ply, 120e6}})
            EXPECT_LE(must(measure_export(preset(id), {format})).bytes, most) << id;
    }
}

TEST(LightFiles, FewerLeavesHaveTheSameArea) {
    for (const char* id : {"black_oak", "stone_pine", "paper_weeping_willow"}) {
        const TreePtr tree = built(preset(id), BuildGoal::materials);
        const Lod& whole = tree->geometry.lods[0];
        const Lod light{parts_in_file(*tree, 0, Format::glb, {})};
        EXPECT_LT(light.triangle_count(), whole.triangle_count()) << id;
        EXPECT_NEAR(area_of_foliage(light.parts) / area_of_foliage(whole.parts), 1, 0.1) << id;
    }
}

TEST(LightFiles, WoodThatIsTooHeavyByItselfCostsNoLeaves) {
    const TreePtr tree = built(sapling(), BuildGoal::materials);
    std::vector<Part> parts = tree->geometry.lods[0].parts;
    const Part leaves = parts.back();
    parts.insert(parts.begin(), 10'000, Part(parts[0]));
    lighten_for_file(*tree, costs_of(Format::ply).value_or(FileCosts()), parts);
    EXPECT_EQ(parts.back().placements, leaves.placements);
}

TEST(LightFiles, TheNeedlesOfAPlyAreGreen) {
    const Scratch folder;
    must(export_tree(preset("norway_spruce", {"growth.age=4"}), folder / "a.ply", {.ascii = true}));
    std::istringstream rows(contents_of(folder / "a.ply"));
    int greener = 0;
    for (std::string row; std::getline(rows, row);) {
        std::istringstream numbers(row);
        std::array<float, 10> vertex{};
        for (float& number : vertex) numbers >> number;
        if (numbers) greener += vertex[9] > vertex[8] ? 1 : -1;
    }
    EXPECT_GT(greener, 0);
}

TEST(LightFiles, ALargerBudgetKeepsEveryLeaf) {
    const TreePtr tree =
        built(preset("black_oak", {"lod.full_budget=5000000"}), BuildGoal::materials);
    EXPECT_EQ(Lod{parts_in_file(*tree, 0, Format::glb, {})}.triangle_count(),
              tree->geometry.lods[0].triangle_count());
}

TEST(LightFiles, SharedRowsOfAnObjGiveEachCornerItsOwnValues) {
    const Scratch folder;
    const Document document = sapling({"Leaves=1000", "3Branches=40"});
    must(export_tree(document, folder / "a.obj", {}));
    const TreePtr tree = built(document, BuildGoal::materials);
    ASSERT_TRUE(has_many_copies(*tree, tree->geometry.lods[0].parts));
    tinyobj::ObjReader reader;
    ASSERT_TRUE(reader.ParseFromFile(folder / "a.obj"));
    const tinyobj::attrib_t& rows = reader.GetAttrib();
    const std::vector<tinyobj::index_t>& corners = reader.GetShapes().back().mesh.indices;
    const FlatPart leaves(parts_in_file(*tree, 0, Format::obj, {}).back());
    ASSERT_EQ(corners.size(), 3 * leaves.triangle_count());
    Vec3 worst(0);
    for (std::size_t i = 0; i < corners.size(); i += 7) {
        const Corner own = leaves.corner(leaves.triangle(i / 3)[i % 3]);
        const auto at = [](const std::vector<float>& numbers, int width, int index) {
            return numbers.data() + std::ptrdiff_t{width} * index;
        };
        worst = glm::max(
            worst, {glm::distance(own.position,
                                  glm::make_vec3(at(rows.vertices, 3, corners[i].vertex_index))),
                    glm::distance(own.uv,
                                  glm::make_vec2(at(rows.texcoords, 2, corners[i].texcoord_index))),
                    glm::distance(own.normal,
                                  glm::make_vec3(at(rows.normals, 3, corners[i].normal_index)))});
    }
    EXPECT_LT(worst.x, 1e-4);
    EXPECT_LT(worst.y, 1e-5);
    EXPECT_LT(worst.z, 3 * kDegree);
}

}  // namespace
}  // namespace tw::test
