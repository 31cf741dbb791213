// Thick wood as one surface: its mesh, its painted bark, its LODs and its solid.
#include <rapidcheck.h>

#include <map>

#include "core/base/geometry/pieces.h"
#include "core/base/image/paint.h"
#include "core/export/export.h"
#include "core/files/images/png_writer.h"
#include "core/pipeline/worker.h"
#include "core/wood/fused/solid.h"
#include "tests/support/process.h"
#include "tests/support/surfaces.h"
#include "tests/support/trees.h"
#include "tests/support/waiting.h"

namespace tw::test {
namespace {

// A stout trunk 4 m tall, with a few limbs.
Document bole(const Settings& settings = {}) {
    return with(sapling({"Levels=2", "Scale=4", "ScaleV=0", "Ratio=0.06", "1Branches=5",
                         "BaseSize=0.6", "0CurveV=0", "bark.lichen=0", "wood.fused=on",
                         "wood.thinnest=0.02", "wood.texture_size=512"}),
                settings);
}

FusedWood fused(const Document& document, bool is_painted = true) {
    const TreePtr draft = must(Builder({.goal = BuildGoal::materials}).build_draft(document));
    return fuse_wood(*draft->skeleton, document, *draft->bark_tiles,
                     {.texture_side =
                          is_painted ? std::optional(document.wood.texture_size) : std::nullopt})
        .value_or(FusedWood{});
}

// Of the bark at the vertices that `is_wanted`.
template <class IsWanted>
Vec3 bark_colour(const FusedWood& wood, IsWanted is_wanted) {
    Vec4 sum(0);
    for (const Vertex& vertex : wood.mesh->vertices) {
        if (is_wanted(vertex.position))
            sum += Vec4(to_linear(wood.material.colour->image().nearest(vertex.uv).colour), 1);
    }
    return Vec3(sum) / sum.w;
}

TEST(FusedWood, IsOneClosedSurfaceOnEveryGenerator) {
    for (const char* id : {"veteran_oak", "european_beech", "scots_pine", "paper_black_oak",
                           "grown_oak", "sympodial_tree", "saguaro"}) {
        const FusedWood wood =
            fused(preset(id, {"wood.fused=on", "bark.resolution=32", "leaf.resolution=32"}), false);
        EXPECT_EQ(unsound_edges(*wood.mesh), 0) << id;
        EXPECT_GT(volume_of(*wood.mesh), 0) << id;
        EXPECT_LE(wood.loose_limbs, 1 + wood.limbs / 40) << id;
        EXPECT_EQ(count_pieces(*wood.mesh), 1 + wood.loose_limbs) << id;
    }
}

// Stems of any thickness leave at any angle, and often several at one place.
Skeleton random_skeleton() {
    const auto number = [](float least, float most) {
        return mix(least, most,
                   static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(0, 1001))) / 1000);
    };
    Skeleton tree;
    tree.scale = 3;
    for (int index = 0, count = *rc::gen::inRange(1, 14); index < count; ++index) {
        Stem stem{.key = static_cast<Key>(index),
                  .parent = index == 0 ? kNoStem
                                       : static_cast<std::uint32_t>(
                                             number(0, 0.6F * static_cast<float>(index)))};
        Node node{Vec3(0), 0.2F, 0};
        if (index > 0) {
            const Stem& parent = tree.stems[stem.parent];
            const std::span<const Node> nodes = tree.nodes_of(parent);
            node = node_at(nodes, mix(nodes[0].arc, nodes.back().arc,
                                      *rc::gen::element(0.F, 0.5F, 0.5F, 1.F, number(0, 1))));
            stem.is_fork = number(0, 1) < 0.3F;
            stem.attachment = node.arc;
            stem.level = parent.level + (stem.is_fork ? 0 : 1);
            node = {node.position, node.radius * number(0.1F, 1.2F), stem.is_fork ? node.arc : 0};
        }
        std::vector<Node> line{node};
        for (Vec3 way = kUp; line.size() < 4; line.push_back(node)) {
            way = normalize_or(way + Vec3(number(-1, 1), number(-1.3F, 1), number(-1, 1)) *
                                         (line.size() == 1 && index > 0 ? 1.5F : 0.4F),
                               kUp);
            const float step = number(0.01F, 1);
            node = {node.position + way * step, node.radius * number(0.4F, 1), node.arc + step};
        }
        stem.span = node.arc * *rc::gen::element(1.F, 2.F);
        stem.is_broken = number(0, 1) < 0.5F;
        tree.add_stem(stem, line);
    }
    return tree;
}

TEST(FusedWood, AnySkeletonGivesASoundMeshOrTubesAtThatFork) {
    const Document document = bole({"wood.age=1", "mesh.detail=0.2"});
    const BarkMaterials bark = make_bark_materials(document);
    EXPECT_TRUE(rc::check([&] {
        const Skeleton tree = random_skeleton();
        const FusedWood wood =
            fuse_wood(tree, document, *bark.tiles, {.texture_side = 128}).value_or(FusedWood{});
        RC_ASSERT(faults_of(Lod{{{.mesh = wood.mesh}}}).empty());
        RC_ASSERT(unsound_edges(*wood.mesh) == 0U);
        RC_ASSERT(count_pieces(*wood.mesh) <= 1 + wood.loose_limbs);
        const Mesh solid = must(solid_wood(tree, document, 0.12F, {}));
        RC_ASSERT(unsound_edges(solid) == 0U);
        RC_ASSERT(volume_of(solid) > 0);
    }));
}

TEST(FusedWood, ShowsNoSeamInColourShadingOrWind) {
    const FusedWood wood =
        fused(bole({"Shape=cylindrical", "wood.roots=5", "wood.root_reach=2", "wood.moss=0.4",
                    "wood.texture_size=1024", "bark.features=3", "bark.resolution=256"}));
    ASSERT_EQ(wood.loose_limbs, 0);
    const auto colour_at = [&](const Vertex& vertex) {
        return to_linear(wood.material.colour->image().nearest(vertex.uv).colour);
    };
    std::map<std::array<float, 3>, const Vertex*> places;
    Vec2 differences(
        0);  // Across seams, and between places that have nothing to do with each other.
    const Vertex* elsewhere = wood.mesh->vertices.data();
    for (const Vertex& vertex : wood.mesh->vertices) {
        const auto [entry, is_new] =
            places.try_emplace({vertex.position.x, vertex.position.y, vertex.position.z}, &vertex);
        if (is_new || vertex.position.y < 0) continue;
        EXPECT_EQ(vertex.normal, entry->second->normal);
        EXPECT_EQ(vertex.anchor, entry->second->anchor);
        elsewhere = &wood.mesh->vertices[(elsewhere - wood.mesh->vertices.data() + 997) %
                                         wood.mesh->vertices.size()];
        differences += Vec2(glm::distance(colour_at(vertex), colour_at(*entry->second)),
                            glm::distance(colour_at(vertex), colour_at(*elsewhere)));
    }
    EXPECT_LT(differences.x, differences.y / 3);
}

TEST(FusedWood, FurrowsAreCutIntoTheMeshAndAHollowIntoTheTrunk) {
    const FusedWood flat = fused(bole({"wood.furrows=0"}));
    const FusedWood furrowed = fused(bole({"wood.furrows=0.03"}));
    ASSERT_EQ(flat.mesh->vertices.size(), furrowed.mesh->vertices.size());
    float deepest = 0;
    for (std::size_t i = 0; i < flat.mesh->vertices.size(); ++i)
        deepest = std::max(deepest, glm::distance(flat.mesh->vertices[i].position,
                                                  furrowed.mesh->vertices[i].position));
    EXPECT_THAT(deepest, AllOf(testing::Gt(0.012F), testing::Lt(0.03F)));
    const auto volume = [](const char* setting) {
        return volume_of(*fused(bole({"wood.furrows=0", setting}), false).mesh);
    };
    EXPECT_LT(volume("wood.hollow=1"), volume("wood.hollow=0") - 0.002);
    EXPECT_GT(volume("wood.burls=8"), volume("wood.burls=0") + 0.002);
}

TEST(FusedWood, BarkChangesWithHeightGirthAndTheCompass) {
    const FusedWood wood = fused(
        bole({"bark.kind=peeling", "bark.colour=#e0e0e0", "wood.foot_height=0.8",
              "wood.upper_from=0.6", "wood.upper_colour=#ff0000", "bark.twig_colour=#0000ff"}));
    const auto between = [&](float low, float high) {
        return bark_colour(wood, [=](Vec3 at) {
            return at.y > low && at.y < high && std::hypot(at.x, at.z) < 0.4F;
        });
    };
    EXPECT_LT(between(0, 0.3F).y, between(1.2F, 1.7F).y / 5);
    EXPECT_GT(between(3, 3.3F).x, 3 * between(3, 3.3F).y);
    const float reach = wood.mesh->bounds().upper.x;
    const Vec3 tip = bark_colour(wood, [=](Vec3 at) { return at.x > 0.97F * reach; });
    EXPECT_GT(tip.z, 3 * tip.x);

    const FusedWood mossy = fused(bole({"wood.moss=0.5", "wood.damp_side=90"}));
    const auto greenness = [&](float side) {
        const Vec3 colour = bark_colour(
            mossy, [=](Vec3 at) { return at.y > 0.4F && at.y < 1.5F && at.x * side > 0.15F; });
        return colour.y / colour.z;
    };
    EXPECT_GT(greenness(1), 1.2F * greenness(-1));
}

TEST(FusedWood, AScannedSetIsTakenFromAnyOfItsFilesAndNeverRepeats) {
    const Scratch folder;
    const auto spot = [](int x, int y) {
        return Pixel{x < 16 && y < 16 ? rgb(0xffffff) : rgb(0), 255};
    };
    folder.write("elm_Color.png", encode_png(paint(64, 64, spot)));
    folder.write("elm_Displacement.png", encode_png(paint(64, 64, spot)));
    const Document document =
        bole({"bark.image=" +
                  folder.write("elm_Roughness.png", encode_png(Image(2, 2, {{51, 51, 51}, 255}))),
              "bark.tile_size=0.3", "0Taper=0", "Flare=0", "1Branches=0", "wood.fluting=0"});
    const FusedWood wood = fused(document);
    const Vertex& middle = wood.mesh->vertices[wood.mesh->vertices.size() / 4];
    EXPECT_EQ(wood.material.normal->image().nearest(middle.uv).alpha, 51);
    // On a tiled trunk, every spot would be a whole number of tiles above the others.
    Vec3 phase(0);
    for (const Vertex& vertex : wood.mesh->vertices) {
        const float angle = kTau * vertex.position.y / 0.3F;
        if (wood.material.colour->image().nearest(vertex.uv).colour.g > 200)
            phase += Vec3(std::cos(angle), std::sin(angle), 1);
    }
    EXPECT_GT(phase.z, 100);
    EXPECT_LT(glm::length(Vec2(phase)) / phase.z, 0.4F);
    must(export_tree(document, folder / "a.obj", {}));
    EXPECT_THAT(contents_of(folder / "a.mtl"),
                AllOf(HasSubstr("map_Pr a.obj.trunk_bark_roughness.png"),
                      HasSubstr("disp a.obj.trunk_bark_height.png")));
}

TEST(FusedWood, ARootThatIsDrawnFromBelowTheGroundMakesNoEndlessButtress) {
    Document document = bole();
    const Key trunk = built(document, BuildGoal::geometry)->skeleton->stems[0].key;
    for (const float depth : {0.002F, 0.02F, 0.2F}) {
        document.drawn = {{.key = 1,
                           .kind = DrawnKind::root,
                           .host = trunk,
                           .path = {{0.3F, -depth, 0}, {2, 0, 1}}}};
        EXPECT_LT(fused(document, false).mesh->bounds().radius(), 5) << depth;
    }
}

TEST(FusedWood, IsWrittenMostlyAsQuadsAndItsLodsKeepToTheirBudgets) {
    const Scratch folder;
    const Document document = bole({"wood.age=1", "Leaves=0", "lod.budgets=4000,300"});
    must(export_tree(document, folder / "a.obj", {.quads = true}));
    std::array<std::size_t, 5> faces{};
    const std::string text = contents_of(folder / "a.obj");
    for (const std::string_view line : lines_of(text))
        faces.at(line.starts_with("f ") ? std::ranges::count(line, ' ') : 0)++;
    EXPECT_GT(faces[4], 6 * faces[3]);

    const TreePtr tree = chained(document);
    EXPECT_EQ(faces[3] + 2 * faces[4], tree->geometry.lods[0].triangle_count());
    EXPECT_LE(tree->geometry.lods[1].triangle_count(), 4000);
    EXPECT_LE(tree->geometry.lods[2].triangle_count(), 300);
    const Part& coarse = tree->geometry.lods[1].parts[0];
    EXPECT_EQ(tree->material(coarse).name, "trunk_bark");
    EXPECT_EQ(unsound_edges(*coarse.mesh), 0);
    must(export_tree(document, folder / "a.glb",
                     {.lod = std::nullopt, .one_file = true, .wind = WindForm::bones}));
    EXPECT_EQ(gltf_faults({folder / "a.glb"}), "");
}

TEST(FusedWood, ADraftComesFirstAndTheFinishedWoodOutlastsAChangeOfSeason) {
    Builder builder;
    EXPECT_TRUE(must(builder.build_draft(bole()))->is_draft);
    std::stop_source stopped;
    stopped.request_stop();
    EXPECT_EQ(must(builder.finish(stopped.get_token())), nullptr);
    const TreePtr finished = must(builder.finish());
    EXPECT_EQ(must(builder.build_draft(bole({"season=0.8"})))->geometry.lods[0].parts[0].mesh,
              finished->geometry.lods[0].parts[0].mesh);

    Worker worker;
    for (int seed = 1; seed <= 5; ++seed) worker.request(bole({fmt::format("seed={}", seed)}));
    wait_until_idle(worker);
    EXPECT_EQ(hash_of(must(worker.take().value_or(Error{"nothing"}))->geometry.lods[0]),
              hash_of(built(bole({"seed=5"}), BuildGoal::materials)->geometry.lods[0]));

    // Whether or not the refusal overtakes the wood, a finished tree is left to show.
    worker.request(bole({"seed=6"}));
    TreePtr shown;
    while (!shown) shown = must(worker.take().value_or(TreePtr()));
    worker.request(bole({"0SegSplits=20"}));
    wait_until_idle(worker);
    EXPECT_FALSE(worker.take().value_or(TreePtr()));
    const TreePtr kept = worker.take_kept();
    EXPECT_FALSE((kept ? kept : shown)->is_draft);
}

TEST(SolidWood, IsOneShellOfTheRightVolumeEvenFromSeveralTrunks) {
    const Document pole = bole({"wood.fused=off", "0Taper=0", "Flare=0", "Lobes=0", "1Branches=0"});
    const auto solid = [](const Document& document, float least) {
        return solid_wood(*built(document)->skeleton, document, least, {});
    };

    const float radius = 4 * 0.06F * pole.weber_penn.levels[0].length;
    EXPECT_NEAR(volume_of(must(solid(pole, 0.03F))) /
                    (kPi * square(radius) * 4 * pole.weber_penn.levels[0].length),
                1, 0.04);
    const Document clump = preset("bamboo");
    const Mesh canes = must(solid(clump, 0.15F));
    EXPECT_EQ(unsound_edges(canes), 0);
    EXPECT_GT(canes.bounds().size().x, 0.5F * built(clump)->skeleton->bounds.size().x);
    EXPECT_THAT(error_of(solid(pole, 1e-5F)), HasSubstr("greater least thickness"));
}

TEST(SolidWood, AnStlHoldsItsTrianglesAndNothingElse) {
    const Scratch folder;
    const Outcome outcome = treewright({"export", "dead_tree", "--least-thickness", "0.2", "--unit",
                                        "mm", "-o", folder / "a.stl"});
    EXPECT_EQ(outcome.err, "");
    const std::string bytes = contents_of(folder / "a.stl");
    const std::size_t triangles =
        must(count_triangles(preset("dead_tree"), Format::stl, {.least_thickness = 0.2F})).at(0);
    EXPECT_EQ(bytes.size(), 84 + 50 * triangles);
    EXPECT_THAT(bytes.substr(0, 80), HasSubstr("millimetres, Z up"));
    EXPECT_THAT(folder.names(), ElementsAre("a.stl"));
}

}  // namespace
}  // namespace tw::test
