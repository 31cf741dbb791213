// What must touch what: shoots their wood, a burl its limb, and a solid the printer's bed.
#include "core/document/explore/essentials.h"
#include "core/structure/environment/triangle_tree.h"
#include "core/wood/fused/solid.h"
#include "tests/support/surfaces.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

const Settings kSmallTextures{"bark.resolution=32", "leaf.resolution=32", "wood.texture_size=128"};

std::vector<Triangle> triangles_in(const Mesh& mesh) {
    std::vector<Triangle> all;
    for (std::size_t i = 0; i < mesh.index_count(); i += 3)
        all.push_back({mesh.vertices[mesh.index(i)].position,
                       mesh.vertices[mesh.index(i + 1)].position,
                       mesh.vertices[mesh.index(i + 2)].position});
    return all;
}

TEST(Footing, EveryShootStandsInItsWood) {
    for (const Document& document : {resized(preset("veteran_oak", kSmallTextures), 1.4F),
                                     preset("european_beech", kSmallTextures)}) {
        const TreePtr tree = built(document, BuildGoal::materials);
        std::vector<Triangle> triangles;
        for (const Part& part : tree->geometry.lods[0].parts) {
            if (!part.placements)
                std::ranges::copy(triangles_in(*part.mesh), std::back_inserter(triangles));
        }
        const TriangleTree wood(triangles);
        float widest_gap = 0;
        for (const Part& part : tree->geometry.lods[0].parts) {
            for (std::size_t i = 0; part.placements && !part.is_foliage() && i < part.copies();
                 ++i) {
                const Placement& shoot = (*part.placements)[i];
                const Stem& stem = tree->skeleton->stems[anchor_stem(shoot.anchor)];
                const float radius = node_at(tree->skeleton->nodes_of(stem),
                                             anchor_fraction(shoot.anchor) * stem.span)
                                         .radius;
                widest_gap = std::max(
                    widest_gap,
                    std::abs(wood.distance(shoot.position, TriangleTree::Holes::open)) - radius);
            }
        }
        EXPECT_LT(widest_gap, 0.008F) << document.name;
    }
}

TEST(Footing, ABurlStandsOutAnywhereAlongAnyLimb) {
    const Document oak = with(preset("veteran_oak", kSmallTextures), {"wood.thinnest=0.01"});
    const TreePtr plain = built(oak);
    const Skeleton& tree = *plain->skeleton;
    // Its last twig is not among the thickest 250.
    for (const int level : {1, 3}) {
        const Stem& stem = *std::ranges::find_if(tree.stems, [&](const Stem& own) {
            return own.level == level && own.is_live_branch() && !own.is_fork &&
                   tree.nodes_of(own).back().arc > 0.999F * own.span;
        });
        Document document = oak;
        document.edits = {{.stem = stem.key, .scar = ScarKind::burl, .scar_at = 0.95F}};
        const Node mark = node_at(tree.nodes_of(stem), 0.95F * stem.span);
        const TreePtr marked = built(document, BuildGoal::materials);
        const TriangleTree wood(triangles_in(wood_of(parts_of(*marked->fused, {}))));
        EXPECT_THAT(std::abs(wood.distance(mark.position, TriangleTree::Holes::open)),
                    AllOf(testing::Gt(1.5F * mark.radius), testing::Lt(0.15F)))
            << level;
    }
}

// Of the faces that lie in the solid's lowest plane.
float sole_area(const Mesh& solid) {
    const float floor = solid.bounds().lower.y;
    float area = 0;
    for (const auto& [a, b, c] : triangles_in(solid)) {
        if (std::max({a.y, b.y, c.y}) == floor) area += glm::length(glm::cross(b - a, c - a)) / 2;
    }
    return area;
}

TEST(Footing, ASolidHasAFlatFootAsWideAsItsTrunkHoweverItLeans) {
    constexpr float kRadius = 0.15F;
    for (const char* more : {"", "wood.roots: 5", "wood.fused: on", "wood.slope: 20"}) {
        for (const float lean : {0.F, 15.F, 50.F}) {
            const Document post = must(grammar_file(
                fmt::format("axiom: +({})!(.3)F(1)[+(40)!(.12)F(.8)]!(.15)F(1)\n{}", lean, more)));
            const Mesh solid = must(solid_wood(*built(post)->skeleton, post, 0.03F, {}));
            EXPECT_EQ(solid.bounds().lower.y, 0) << more << lean;
            EXPECT_GT(sole_area(solid), 0.8F * kPi * square(kRadius) / std::cos(lean * kDegree))
                << more << lean;
            EXPECT_EQ(unsound_edges(solid), 0) << more << lean;
        }
    }
}

TEST(Footing, BuriedTrunksAreStillJoinedAndOneThatHangsIsKept) {
    const auto solid_of = [](const char* file) {
        const Document document = must(grammar_file(file));
        return must(solid_wood(*built(document)->skeleton, document, 0.04F, {})).bounds();
    };
    EXPECT_GT(solid_of("axiom: [!(.1)F]+(90)f(1)-(90)!(.1)F\nwood.fused: on").size().x, 1);
    EXPECT_GT(solid_of("axiom: |!(.1)F").size().y, 0.95F);
}

}  // namespace
}  // namespace tw::test
