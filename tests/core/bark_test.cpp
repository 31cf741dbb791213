// The bark mesh: closed, facing outward, evenly textured and blended at its joints.
#include <map>

#include "core/files/trees/library.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

using Corners = std::array<Vertex, 3>;

template <class Visit>
void for_each_bark_triangle(const Tree& tree, Visit visit) {
    for (const Part& part : tree.geometry.lods[0].parts) {
        const Mesh& mesh = *part.mesh;
        for (std::size_t i = 0; !part.placements && i < mesh.index_count(); i += 3) {
            visit(Corners{mesh.vertices[mesh.index(i)], mesh.vertices[mesh.index(i + 1)],
                          mesh.vertices[mesh.index(i + 2)]});
        }
    }
}

Vec3 facing_of(const Corners& corners) {
    return glm::cross(corners[1].position - corners[0].position,
                      corners[2].position - corners[0].position);
}

const Mesh& old_bark_of(const TreePtr& tree) {
    return *tree->geometry.lods[0].parts[0].mesh;
}

TEST(Bark, EveryEdgeMeetsAnotherSoThereIsNoCrackOrOpenEnd) {
    for (const Settings& settings : {Settings{},
                                     {"0BaseSplits=2", "0SplitAngle=30", "1Taper=0"},
                                     {"0Taper=2.2", "TL_BOTTOM_CAP=TL_POINTY_CAP"}}) {
        std::map<std::array<float, 6>, int> balance;
        for_each_bark_triangle(*built(sapling(settings)), [&](const Corners& corners) {
            for (int i = 0; i < 3; ++i) {
                const Vec3 a = corners[i].position;
                const Vec3 b = corners[(i + 1) % 3].position;
                ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
                --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
            }
        });
        EXPECT_GT(balance.size(), 5000);
        EXPECT_EQ(std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; }),
                  0);
    }
}

TEST(Bark, OfEveryPresetIsSoundAndFacesTheWayItsNormalsPoint) {
    for (const Preset& species : built_in_presets()) {
        const TreePtr tree = built(species.document);
        EXPECT_EQ(faults_of(tree->geometry.lods[0]), "") << species.id;
        double all = 0;
        double inverted = 0;
        double collapsed = 0;
        for_each_bark_triangle(*tree, [&](const Corners& corners) {
            const Vec3 normal =
                unpack(corners[0].normal) + unpack(corners[1].normal) + unpack(corners[2].normal);
            ++all;
            inverted += glm::dot(facing_of(corners), normal) < 0 ? 1 : 0;
            collapsed += facing_of(corners) == Vec3(0) ? 1 : 0;
        });
        EXPECT_LT(inverted / all, 0.005) << species.id;
        EXPECT_LT(collapsed / all, 0.001) << species.id;
    }
}

TEST(Bark, TextureHasAnEvenDensity) {
    const TreePtr tree = built(preset("paper_black_oak"));
    const float wanted = 1 / tree->document.bark.tile_size;
    double all = 0;
    double even = 0;
    for_each_bark_triangle(*tree, [&](const Corners& corners) {
        const float area = glm::length(facing_of(corners));
        const float uv_area = glm::length(glm::cross(Vec3(corners[1].uv - corners[0].uv, 0),
                                                     Vec3(corners[2].uv - corners[0].uv, 0)));
        const float ratio = std::sqrt(uv_area / area) / wanted;
        // A limb thinner than one repeat must still take a whole one, to have no seam.
        if (tree->skeleton->nodes_of(tree->skeleton->stems[anchor_stem(corners[0].anchor)])[0]
                .radius < 0.1F)
            return;
        all += area;
        even += ratio > 0.5F && ratio < 2 ? area : 0;
    });
    EXPECT_GT(even / all, 0.8);
}

TEST(Bark, TheSeamJoinsWholeRepeatsWithOneNormal) {
    const TreePtr tree = built(sapling({"Levels=1"}));
    const Buffer<Vertex>& vertices = old_bark_of(tree).vertices;
    int seams = 0;
    for (std::size_t first = 0; first + 1 < vertices.size(); ++first) {
        if (vertices[first].position == vertices[first + 1].position) continue;  // A closing point.
        for (std::size_t last = first + 2; last < vertices.size(); ++last) {
            if (vertices[first].position != vertices[last].position) continue;
            EXPECT_NEAR(std::remainder(vertices[last].uv.x - vertices[first].uv.x, 1.F), 0, 1e-4);
            EXPECT_EQ(vertices[first].normal, vertices[last].normal);
            ++seams;
        }
    }
    EXPECT_GT(seams, 8);
}

TEST(Bark, TangentsAreSquareToNormalsAndFollowU) {
    double all = 0;
    double sound = 0;
    for_each_bark_triangle(*built(sapling()), [&](const Corners& corners) {
        const Vec2 a = corners[1].uv - corners[0].uv;
        const Vec2 b = corners[2].uv - corners[0].uv;
        const Vec3 along_u = ((corners[1].position - corners[0].position) * b.y -
                              (corners[2].position - corners[0].position) * a.y) *
                             (a.x * b.y - a.y * b.x);
        const Vec3 tangent = unpack(corners[0].tangent);
        ASSERT_LT(std::abs(glm::dot(tangent, unpack(corners[0].normal))), 0.03F);
        ++all;
        sound += glm::dot(tangent, along_u) > 0 ? 1 : 0;
    });
    EXPECT_GT(sound / all, 0.98);
}

TEST(Bark, ThickerAndMoreCurvedStemsGetMoreTriangles) {
    const auto triangles = [](const Settings& settings) {
        return old_bark_of(built(with(with({}, {"Levels=1", "0CurveRes=12"}), settings)))
            .triangle_count();
    };
    EXPECT_GT(triangles({"Ratio=0.1"}), 2 * triangles({"Ratio=0.01"}));
    EXPECT_GT(triangles({"0Curve=150"}), 1.5 * triangles({}));
    EXPECT_GT(triangles({}), 2 * triangles({"mesh.detail=0.4"}));
}

TEST(Bark, APointedCapReachesBelowTheGroundByItsSteepness) {
    const Document pole = with({}, {"Levels=1", "Flare=0"});
    EXPECT_NEAR(old_bark_of(built(pole)).bounds().lower.y, 0, 1e-5);
    const TreePtr pointed =
        built(with(pole, {"TL_BOTTOM_CAP=pointed", "TL_BOTTOM_CAP_STEEPNESS=2"}));
    EXPECT_NEAR(old_bark_of(pointed).bounds().lower.y, -1, 1e-4);
}

TEST(Bark, ABranchSwellsAndTakesItsParentsNormalWhereTheyMeet) {
    const Document joint =
        with({}, {"Levels=2", "Flare=0", "0Taper=0", "0CurveRes=1", "1Branches=1", "1DownAngle=90",
                  "1Taper=0", "BaseSize=0", "mesh.detail=2"});
    // The greatest distance from the branch's axis, and the mean outwardness, at the trunk's
    // surface.
    const auto collar = [](const TreePtr& tree) {
        const std::span<const Node> branch = tree->skeleton->nodes_of(tree->skeleton->stems[1]);
        const Vec3 axis = glm::normalize(branch[1].position - branch[0].position);
        float widest = 0;
        Vec2 outward(0);
        for (const Vertex& vertex : old_bark_of(tree).vertices) {
            const Vec3 radial = vertex.position * Vec3(1, 0, 1);
            if (anchor_stem(vertex.anchor) != 1 || std::abs(glm::length(radial) - 0.5F) > 0.04F)
                continue;
            widest = std::max(widest,
                              glm::length(glm::cross(vertex.position - branch[0].position, axis)));
            outward += Vec2(glm::dot(unpack(vertex.normal), glm::normalize(radial)), 1);
        }
        return Vec2(widest / branch[0].radius, outward.x / outward.y);
    };
    EXPECT_GT(collar(built(joint)).x, 1.25F);
    EXPECT_GT(collar(built(joint)).y, 0.7F);
    EXPECT_NEAR(collar(built(with(joint, {"mesh.collar=0"}))).x, 1, 0.01);
}

TEST(Bark, IndicesAreOnlyAsWideAsTheyMustBe) {
    EXPECT_FALSE(old_bark_of(built(sapling())).has_wide_indices());
    const TreePtr large = built(preset("paper_black_oak", {"bark.twig_radius=0"}));
    EXPECT_TRUE(old_bark_of(large).has_wide_indices());
    EXPECT_EQ(old_bark_of(large).index_bytes().size(), 4 * old_bark_of(large).index_count());
}

}  // namespace
}  // namespace tw::test
