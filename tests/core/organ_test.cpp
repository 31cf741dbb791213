// Flowers, big leaves, flesh and fruit, and the ready-made groups of them.
#include "core/base/geometry/flat_part.h"
#include "core/base/geometry/pieces.h"
#include "core/base/raster/tile.h"
#include "core/files/trees/saved_layers.h"
#include "core/foliage/heads_apart.h"
#include "core/foliage/organ_mesh.h"
#include "core/lod/chain.h"
#include "core/lod/framing.h"
#include "core/tree/added_layers.h"
#include "tests/support/layers.h"
#include "tests/support/scratch.h"

namespace tw::test {
namespace {

// Of the first organ of the last layer, standing at the origin along z.
Mesh lone_mesh(const Document& document, Forms::Index form = Forms::kModelled) {
    const GroupSpec group = spec_of(document, 0);
    const auto last = static_cast<int>(group.size()) - 1;
    OrganPose pose = grow_group(group, 0, last)[last].organs.at(0);
    pose.foot = pose.pedicel = pose.ray = Vec3(0);
    pose.along = {0, 0, 1};
    pose.up = kUp;
    return organ_mesh(group[last], std::array{pose}, form);
}

// Edges of one piece that pass through a triangle of another, further than `from` from the origin.
int crossings_in(const Mesh& mesh, float from) {
    const std::vector<std::uint32_t> pieces = piece_of_each_vertex(mesh);
    const auto at = [&](std::size_t corner) { return mesh.vertices[mesh.index(corner)].position; };
    int crossings = 0;
    for (std::size_t edge = 0; edge < mesh.index_count(); ++edge) {
        const Vec3 start = at(edge);
        const Vec3 run = at(edge % 3 == 2 ? edge - 2 : edge + 1) - start;
        for (std::size_t first = 0; first < mesh.index_count() && glm::length(start) > from;
             first += 3) {
            if (pieces[mesh.index(edge)] == pieces[mesh.index(first)]) continue;
            const glm::mat3 axes(at(first + 1) - at(first), at(first + 2) - at(first), -run);
            const Vec3 hit = glm::inverse(axes) * (start - at(first));
            crossings +=
                hit.x > 0 && hit.y > 0 && hit.x + hit.y < 1 && hit.z > 0 && hit.z < 1 ? 1 : 0;
        }
    }
    return crossings;
}

TEST(Flowers, PetalsOfAWhorlOverlapWithoutCuttingOneAnother) {
    for (const std::string petals : {"4", "5", "6"}) {
        for (const std::string cupping : {"0", "0.4"}) {
            const Mesh flower = lone_mesh(potted(
                "Goblets",
                {"top.lasts=on", "top.lobes=" + petals, "top.cupping=" + cupping, "top.heart=0",
                 "top.stamens=0", "top.buds=0", "top.blade_length=1", "top.blade_width=1.1"}));
            EXPECT_EQ(crossings_in(flower, 0.25F), 0) << petals << " at " << cupping;
        }
    }
}

TEST(Flowers, AHugeDaisyHasNoMoreFloretsThanALargeOne) {
    const auto triangles_at = [](float size) {
        const GroupSpec group =
            spec_of(potted("Goblets", {"top.lasts=on", "top.flower=daisy", "top.buds=0"}), 0);
        const OrganPose pose{.along = {0, 0, 1}, .up = kUp, .length = size, .width = size};
        return organ_mesh(group[0], std::array{pose}, Forms::kModelled).triangle_count();
    };
    EXPECT_EQ(triangles_at(1e5F), triangles_at(10));
}

TEST(Flowers, HaveSolidStamensOfTheirLengthInACloseUp) {
    const auto height_with = [](const char* stamens) {
        const GroupSpec group =
            spec_of(potted("Goblets", {"top.lasts=on", "top.buds=0", "top.cupping=0", stamens}), 0);
        const OrganPose pose{.along = {0, 0, 1}, .up = kUp, .length = 1, .width = 1};
        return close_organ_mesh(group[0], std::array{pose}).bounds().upper.z;
    };
    EXPECT_LT(height_with("top.stamens=0"), 0.3F);
    EXPECT_NEAR(height_with("top.stamens=0.8"), 0.8F, 0.25F);
}

TEST(Flowers, ThatWouldMeetLeanApartAndLeavesLeanFromThem) {
    Box head;
    head.add(Vec3(-0.05F, -0.05F, 0.45F));
    head.add(Vec3(0.05F, 0.05F, 0.55F));
    const auto standing_at = [](float x) {
        return Placement{.position = {x, 0, 0}, .size = 1, .orientation = pack(Quat(1, 0, 0, 0))};
    };
    std::array flowers{standing_at(0), standing_at(0.02F), standing_at(1)};
    const std::vector<Sphere> rooms = turn_heads_apart(head, flowers);
    EXPECT_NEAR(glm::distance(rooms[0].centre, rooms[1].centre), 0.1F, 0.005F);
    EXPECT_EQ(flowers[1].position.x, 0.02F);
    EXPECT_EQ(flowers[2].orientation, standing_at(1).orientation);

    std::array leaves{standing_at(1.01F)};
    turn_from_heads(rooms, head, leaves);
    EXPECT_NEAR((unpack(leaves[0].orientation) * head.centre()).x, 0.09F, 0.005F);
}

TEST(Flowers, OnUprightStalksCanAllFaceOneWay) {
    const auto agreement = [](const char* one_way) {
        const TreePtr tree =
            built(with(potted("Goblets", {"top.lasts=on", "trunkless.stems=40"}), {one_way}));
        Vec3 sum(0);
        float count = 0;
        for (const Part& part : tree->geometry.lods[0].parts) {
            if (!part.placements) continue;
            for (const Placement& copy : *part.placements) sum += unpack(copy.orientation) * kUp;
            count += static_cast<float>(part.copies());
        }
        return std::hypot(sum.x, sum.z) / count;
    };
    EXPECT_LT(agreement("top.one_way=0"), 0.35F);
    EXPECT_GT(agreement("top.one_way=1"), 0.7F);
}

TEST(Flowers, OfAnUmbelShareRaysThatReachTheirStalk) {
    const Document rowan = preset("rowan");
    const GroupSpec group = spec_of(rowan, 2);
    const std::vector<GrownLayer> grown = grow_group(group, 0);
    const std::span<const OrganPose> florets = grown[1].organs;
    std::vector<Vec3> forks;
    for (const OrganPose& floret : florets) {
        if (floret.ray == Vec3(0)) continue;
        forks.push_back(floret.foot - floret.pedicel);
        EXPECT_LT(glm::distance(forks.back() - floret.ray, grown[0].stalks.nodes.back().position),
                  1e-5F);
    }
    EXPECT_EQ(forks.size(), (florets.size() + 6) / 7);
    for (const OrganPose& floret : florets)
        EXPECT_TRUE(std::ranges::any_of(forks, [&](Vec3 fork) {
            return glm::distance(fork, floret.foot - floret.pedicel) < 1e-5F;
        }));
}

TEST(Flowers, EveryFormOpensFromABudAsTheSeasonMoves) {
    for (const std::string form : {"single", "double", "bell", "trumpet", "pea", "daisy"}) {
        float last = 0;
        for (const std::string season : {"0.01", "0.1", "0.4"}) {
            const Mesh flower =
                lone_mesh(potted("Daisies", {"top.appears=0", "top.falls=1", "top.buds=0",
                                             "top.flower=" + form, "season=" + season}));
            const float width = glm::length(Vec2(flower.bounds().size()));
            EXPECT_GT(width, 1.2 * last) << form << " at " << season;
            last = width;
        }
    }
}

// The share of the picture that is nearer blue than green, and the mean colour of that.
Vec4 blue_in(const Tree& tree, int lod) {
    Tile tile(plane_around(tree.geometry, 0, 0), 128);
    for (const Part& part : tree.geometry.lod(lod).parts)
        tile.draw(FlatPart(part), tree.material(part));
    Vec4 sum(0);
    for (const TileTexel& texel : tile.texels().cells) {
        if (texel.cover > 0 && texel.colour.z > texel.colour.y) sum += Vec4(texel.colour, 1);
    }
    return {Vec3(sum) / sum.w, sum.w};
}

TEST(Flowers, KeepTheirColourAndAmountAtEveryLod) {
    for (const char* id : {"hydrangea", "lavender"}) {
        const TreePtr tree =
            with_chain(*built(preset(id, {"lod.texture_size=1024"}), BuildGoal::lighting), {});
        const Vec4 full = blue_in(*tree, 0);
        for (int lod = 1; lod < tree->geometry.lod_count(); ++lod) {
            const Vec4 own = blue_in(*tree, lod);
            EXPECT_NEAR(own.w / full.w, 1, 0.35) << id << " at " << lod;
            EXPECT_GT(glm::dot(glm::normalize(Vec3(own)), glm::normalize(Vec3(full))), 0.98)
                << id << " at " << lod;
        }
    }
}

TEST(BigLeaves, SplitsAndHolesOpenTheBladeAndARollNarrowsIt) {
    const auto cover_with = [](const Settings& settings) {
        const TreePtr tree =
            built(with(potted("Slotted hearts", {"leaf.splits=0", "leaf.holes=0"}), settings),
                  BuildGoal::materials);
        return coverage(tree->materials[tree->roles.leaves].colour->image());
    };
    EXPECT_LT(cover_with({"leaf.splits=1"}), 0.9 * cover_with({}));
    EXPECT_LT(cover_with({"leaf.holes=1"}), cover_with({}));
    EXPECT_LT(lone_mesh(potted("Paddles", {"leaf.roll=1"})).bounds().size().x,
              0.4 * lone_mesh(potted("Paddles", {"leaf.roll=0"})).bounds().size().x);
}

double volume_of(const Mesh& mesh) {
    double volume = 0;
    for (std::size_t i = 0; i < mesh.index_count(); i += 3)
        volume += glm::determinant(glm::mat3(mesh.vertices[mesh.index(i)].position,
                                             mesh.vertices[mesh.index(i + 1)].position,
                                             mesh.vertices[mesh.index(i + 2)].position));
    return volume / 6;
}

TEST(Flesh, AndFruitFaceOutwardAndHoldTheirDepthInEveryForm) {
    for (const char* group : {"Agave rosettes", "Cactus globes", "Pumpkins"}) {
        for (const Forms::Index form : {Forms::kModelled, Forms::kPlain, Forms::kLightest}) {
            const auto at = [&](const std::string& depth) {
                Document document =
                    potted(group, {"top.lasts=on", "top.depth=" + depth, "top.spines=0"});
                document.layers.resize(first_organ_of(document.layers, 0) + 1);
                return volume_of(lone_mesh(document, form));
            };
            EXPECT_GT(at("0.3"), 0) << group;
            EXPECT_NEAR(at("0.6") / at("0.3"), 2, 0.15) << group;
        }
    }
}

TEST(Flesh, PadsAndFruitStandOnThePadsThatCarryThem) {
    const GroupSpec group = spec_of(preset("prickly_pear"), 0);
    for (int variant = 0; variant < group[0].variants; ++variant) {
        const std::vector<GrownLayer> grown = grow_group(group, variant);
        for (std::size_t member = 1; member < group.size(); ++member) {
            const int on = group[member].on;
            const Mesh pads = close_organ_mesh(group[on], grown[on].organs);
            for (const OrganPose& organ : grown[member].organs) {
                float gap = kHuge;
                for (const Vertex& vertex : pads.vertices)
                    gap = std::min(gap, glm::distance(vertex.position, organ.foot));
                EXPECT_LT(gap, 0.025F) << member;
            }
        }
    }
}

TEST(Flesh, StaysSolidAtEveryLevelOfMesh) {
    const TreePtr tree =
        with_chain(*built(preset("agave"), BuildGoal::lighting), {.measures = true});
    for (const Lod& lod : std::span(tree->geometry.lods).subspan(1)) {
        EXPECT_TRUE(std::ranges::none_of(lod.parts, &Part::is_baked));
        EXPECT_GT(lod.match.overlap, 0.8);
    }
}

TEST(Organs, AreSoundWithJustOneOfAnythingThatIsCounted) {
    for (const char* group :
         {"Agave rosettes", "Slotted hearts", "Cactus globes", "Daisies", "Pumpkins"}) {
        for (const std::string key : {"teeth", "side_veins", "lobes", "ribs", "spines"}) {
            const Document plant =
                potted(group, {"top.lasts=on", "top.taper=-1", "top." + key + "=1"});
            EXPECT_EQ(faults_of(built(plant, BuildGoal::materials)->geometry.lods[0]), "")
                << key << " of " << group;
        }
    }
}

TEST(Fruit, TheScalesOfAnOpenConeStandClearOfItsCore) {
    const auto volume_at = [](const std::string& open) {
        return volume_of(lone_mesh(potted("Cones", {"top.scales=" + open})));
    };
    EXPECT_LT(volume_at("1"), 0.7 * volume_at("0"));
}

TEST(Weight, TheWindSwingsAHeavyOrganLessAndFleshNotAtAll) {
    const auto swing_of = [](const char* group) {
        return built(potted(group))->geometry.lods[0].parts.back().forms->swing;
    };
    EXPECT_LT(swing_of("Hands of bananas"), 0.2 * swing_of("Leafy shoots"));
    EXPECT_EQ(swing_of("Agave rosettes"), 0);
}

TEST(ReadyMade, EveryGroupShowsOnAShrubWithEachFormLighterThanTheLast) {
    for (const LayerGroup& group : ready_groups()) {
        if (group[0].wood.has_vines() || group[0].is_on(Bearer::generator)) continue;
        Document document = with_group({.generator = Generator::trunkless,
                                        .trunkless = {.stems = 4, .orders = 1},
                                        .layers = {}},
                                       group);
        document.layers[0].lasts = true;
        const TreePtr tree = built(document);
        EXPECT_EQ(faults_of(tree->geometry.lods[0]), "") << group[0].name;
        const Part& last = tree->geometry.lods[0].parts.back();
        ASSERT_NE(last.forms, nullptr) << group[0].name;
        EXPECT_TRUE(std::ranges::is_sorted(last.forms->chain, std::greater(), [](const Form& form) {
            return form.mesh->triangle_count();
        })) << group[0].name;
    }
}

TEST(ReadyMade, ALargeFlowerIsThinnedOnADenseShrubAndTheSeasonMovesToIt) {
    const Document box = preset("boxwood_shrub", {"season=0.95"});
    const auto layer = static_cast<int>(box.layers.size());
    const TreePtr tree =
        built(with_layer_in_view(with_group(box, ready("Torches")), layer, *built(box)->skeleton));
    std::size_t stalks = 0;
    for (const Part& part : tree->geometry.lods[0].parts)
        stalks += part.layer == layer ? part.copies() : 0;
    EXPECT_THAT(stalks, AllOf(testing::Gt(5), testing::Lt(80)));
}

TEST(ReadyMade, AnArtistsOwnComesBackWholeWhateverItsNameAndReplacesNoOther) {
    const Scratch folder;
    LayerGroup group = ready("Mop-heads");
    group[0].name = "../ma fleur: \"é\"";
    const Path first = must(save_layer_group(group, folder / "layers"));
    EXPECT_EQ(first.parent_path(), folder / "layers");
    EXPECT_NE(must(save_layer_group(group, folder / "layers")), first);
    EXPECT_TRUE(must(load_layer_group(first)) == group);
}

}  // namespace
}  // namespace tw::test
