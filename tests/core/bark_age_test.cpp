// One bark on all of a tree: sharp everywhere, ageing by degrees, and flowing through its unions.
#include <map>

#include "core/base/geometry/weathering.h"
#include "core/base/image/paint.h"
#include "core/export/export.h"
#include "core/files/images/png_writer.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

template <class Visit>
void for_each_wood_vertex(const Tree& tree, Visit visit) {
    for (const Part& part : tree.geometry.lods[0].parts) {
        for (std::size_t i = 0; !part.placements && i < part.mesh->vertices.size(); ++i)
            visit(part.mesh->vertices[i], tree.material(part));
    }
}

// As a file has it, at the vertices that `is_wanted`.
template <class IsWanted>
Vec3 bark_colour(const Tree& tree, IsWanted is_wanted) {
    Vec4 sum(0);
    for_each_wood_vertex(tree, [&](const Vertex& vertex, const Material& material) {
        if (is_wanted(vertex.position))
            sum += Vec4(
                mean_colour(*material.colour) * WeatheringTint(material).of(weathering_of(vertex)),
                1);
    });
    return Vec3(sum) / sum.w;
}

// In the triangle's blurrier direction, and with its area.
Vec2 texels_a_metre(const Mesh& mesh, std::size_t first, const Image& image) {
    const auto edge = [&](std::size_t corner) {
        const Vertex& from = mesh.vertices[mesh.index(first)];
        const Vertex& to = mesh.vertices[mesh.index(first + corner)];
        return std::pair(glm::dvec3(to.position - from.position),
                         glm::dvec2((to.uv - from.uv) * Vec2(image.width, image.height)));
    };
    const auto [a, uv_a] = edge(1);
    const auto [b, uv_b] = edge(2);
    const double area = glm::length(glm::cross(a, b));
    if (area < 1e-10) return Vec2(0);
    const glm::dvec2 along = uv_a / glm::length(a);
    const glm::dvec2 across =
        (uv_b - uv_a * glm::dot(a, b) / glm::dot(a, a)) * glm::length(a) / area;
    const double squares = glm::dot(along, along) + glm::dot(across, across);
    const double product = along.x * across.y - along.y * across.x;
    return {std::sqrt(std::max(squares - std::sqrt(std::max(
                                             squares * squares - 4 * product * product, 0.)),
                               0.) /
                      2),
            area};
}

TEST(BarkAge, IsAsSharpInTheCrownAsAtTheFootOnEveryGenerator) {
    for (const char* id : {"veteran_oak", "grown_oak", "silver_birch", "european_beech",
                           "date_palm", "sympodial_tree"}) {
        const TreePtr tree = built(preset(id, {"leaf.resolution=32"}), BuildGoal::materials);
        std::array<Vec2, 3> areas{};  // By third of its height: the blurred, and all.
        for (const Part& part : tree->geometry.lods[0].parts) {
            for (std::size_t i = 0; !part.placements && i < part.mesh->index_count(); i += 3) {
                const Vec2 own =
                    texels_a_metre(*part.mesh, i, tree->material(part).colour->image());
                const float height = part.mesh->vertices[part.mesh->index(i)].position.y /
                                     tree->skeleton->bounds.upper.y;
                if (part.material != tree->roles.twigs)
                    areas.at(std::clamp(static_cast<int>(3 * height), 0, 2)) +=
                        Vec2(own.x < 400 ? 1 : 0, 1) * own.y;
            }
        }
        for (const Vec2 third : areas) EXPECT_LE(third.x, 0.05F * third.y) << id;
    }
}

TEST(BarkAge, WhereTwoBarksMeetBothShowTheSameOne) {
    const TreePtr tree =
        built(bole({"wood.foot_height=0.8", "wood.knots=3"}), BuildGoal::materials);
    std::map<std::array<float, 3>, std::pair<float, const Material*>> ages;
    Vec2 steps(0);  // Those that are large, and all.
    for_each_wood_vertex(*tree, [&](const Vertex& vertex, const Material& material) {
        if (material.name == "dead_bark") return;
        const float other = weathering_of(vertex).other;
        const float age = material.bark->first_age + (material.bark->is_older ? other : 1 - other);
        const auto [known, is_new] = ages.try_emplace(
            {vertex.position.x, vertex.position.y, vertex.position.z}, age, &material);
        if (known->second.second != &material)
            steps += Vec2(std::abs(known->second.first - age) > 0.3F ? 1 : 0, 1);
    });
    EXPECT_GT(steps.y, 100);
    EXPECT_LT(steps.x, 0.05F * steps.y);
}

TEST(BarkAge, ChangesWithHeightGirthAndTheCompass) {
    const TreePtr tree = built(
        bole({"bark.kind=peeling", "bark.colour=#e0e0e0", "wood.foot_height=0.8",
              "wood.upper_from=0.6", "wood.upper_colour=#ff0000", "bark.twig_colour=#0000ff"}),
        BuildGoal::materials);
    const auto between = [&](float low, float high) {
        return bark_colour(*tree, [=](Vec3 at) {
            return at.y > low && at.y < high && std::hypot(at.x, at.z) < 0.4F;
        });
    };
    EXPECT_LT(between(0, 0.3F).y, between(1.4F, 1.7F).y / 5);
    EXPECT_GT(between(3.5F, 3.7F).x, 3 * between(3.5F, 3.7F).y);
    const float reach = tree->skeleton->bounds.upper.x;
    const Vec3 tip = bark_colour(*tree, [=](Vec3 at) { return at.x > 0.97F * reach; });
    EXPECT_GT(tip.z, 3 * tip.x);

    for (const char* surface : {"wood.fused=on", "wood.fused=off"}) {
        const TreePtr mossy =
            built(bole({"wood.moss=0.5", "wood.damp_side=90", surface}), BuildGoal::materials);
        const auto greenness = [&](float side) {
            const Vec3 colour = bark_colour(
                *mossy, [=](Vec3 at) { return at.y > 0.4F && at.y < 1.5F && at.x * side > 0.15F; });
            return colour.y / colour.z;
        };
        EXPECT_GT(greenness(1), 1.2F * greenness(-1)) << surface;
    }
}

TEST(BarkAge, LichenGrowsInColonies) {
    std::array<int, 3> counts{};  // With none, a little and much.
    for_each_wood_vertex(*built(bole({"bark.lichen=0.3", "1Branches=0"}), BuildGoal::materials),
                         [&](const Vertex& vertex, const Material& /*material*/) {
                             const float lichen = weathering_of(vertex).lichen;
                             ++counts.at(lichen == 0 ? 0 : lichen < 0.4F ? 1 : 2);
                         });
    EXPECT_GT(counts[0], counts[1] / 4);
    EXPECT_GT(counts[2], counts[1] / 8);
}

TEST(BarkAge, TheGrainRunsOnFromTheTrunkBeneathEachLimbAndMeetsARidgeAbove) {
    const TreePtr tree =
        built(bole({"Shape=cylindrical", "bark.twig_radius=0", "1DownAngle=60", "1DownAngleV=0"}),
              BuildGoal::materials);
    const Skeleton& skeleton = *tree->skeleton;
    const BarkLayout layout = bark_layout(tree->document);
    // A rim's points belong to the trunk, and the limb's faces use them too.
    std::map<std::array<float, 3>, Vec2> uvs;
    constexpr float kSmallStep = 0.005F;  // In sheets.
    // Beneath and above: of whether the bark runs on, the shade, and 1.
    std::array<Vec3, 2> sums{};
    for_each_wood_vertex(*tree, [&](const Vertex& vertex, const Material& material) {
        const Vec2 uv =
            vertex.uv / layout.repeats[material.name == "trunk_bark" ? Bark::trunk : Bark::limb];
        const auto [known, is_new] =
            uvs.try_emplace({vertex.position.x, vertex.position.y, vertex.position.z}, uv);
        for (const Stem& limb : skeleton.stems) {
            const std::span<const Node> nodes = skeleton.nodes_of(limb);
            const Vec3 way = direction_at(nodes, 0);
            const Vec3 from_foot = vertex.position - nodes[0].position;
            const Vec3 aside = from_foot - way * glm::dot(from_foot, way);
            if (is_new || limb.level != 1 || anchor_stem(vertex.anchor) != 0 ||
                glm::dot(from_foot, way) < 0 || glm::length(aside) > 2.5F * nodes[0].radius ||
                std::abs(aside.y) < 0.7F * glm::length(aside))
                continue;
            const Vec2 step = glm::abs(glm::fract(uv - known->second + 0.5F) - 0.5F);
            sums.at(aside.y > 0 ? 1 : 0) +=
                Vec3(glm::length(step) < kSmallStep ? 1 : 0, weathering_of(vertex).shade, 1);
        }
    });
    ASSERT_GT(std::min(sums[0].z, sums[1].z), 10);
    EXPECT_GT(sums[0].x / sums[0].z, 0.6F);
    EXPECT_GT(sums[1].y / sums[1].z, sums[0].y / sums[0].z + 0.15F);
}

TEST(BarkAge, AScannedSetIsTakenFromAnyOfItsFilesAndLaidWithoutItsRepeats) {
    const Scratch folder;
    const auto spot = [](int x, int y) {
        return Pixel{x < 16 && y < 16 ? rgb(0xffffff) : rgb(0), 255};
    };
    folder.write("elm_Color.png", encode_png(paint(64, 64, spot)));
    folder.write("elm_Displacement.png", encode_png(paint(64, 64, spot)));
    const Document document =
        bole({"bark.image=" +
                  folder.write("elm_Roughness.png", encode_png(Image(2, 2, {{51, 51, 51}, 255}))),
              "bark.tile_size=0.1", "wood.texture_size=1024"});
    const TreePtr tree = built(document, BuildGoal::materials);
    const Material& bark = tree->materials[tree->roles.old_bark];
    EXPECT_EQ(bark.normal->image().at(9, 9).alpha, 51);
    // Plainly tiled, every spot would be a whole number of tiles above the others.
    const Image& sheet = bark.colour->image();
    Vec3 phase(0);
    for (int cell = 0; const Pixel& pixel : sheet.cells) {
        const float angle = kTau * sheet.uv_of(0, cell++ / sheet.width).y *
                            static_cast<float>(bark_layout(document).tiles.y);
        if (pixel.colour.g > 200) phase += Vec3(std::cos(angle), std::sin(angle), 1);
    }
    EXPECT_GT(phase.z, 1000);
    EXPECT_LT(glm::length(Vec2(phase)) / phase.z, 0.4F);
    must(export_tree(document, folder / "a.obj", {}));
    EXPECT_THAT(contents_of(folder / "a.mtl"),
                AllOf(HasSubstr("map_Pr a.obj.trunk_bark_roughness.png"),
                      HasSubstr("disp a.obj.trunk_bark_height.png")));
}

TEST(BarkAge, APlainGlbHasItsWeatheringAsVertexColours) {
    const Scratch folder;
    must(export_tree(bole({"wood.moss=1", "Leaves=0"}), folder / "a.glb", {}));
    EXPECT_THAT(contents_of(folder / "a.glb").substr(0, 20000),
                AllOf(HasSubstr("COLOR_0"), HasSubstr("\"normalized\"")));
    EXPECT_EQ(gltf_faults({folder / "a.glb"}), "");
}

}  // namespace
}  // namespace tw::test
