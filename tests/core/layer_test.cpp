// Layers: where their organs go, what the season does to them, and how they are stored and written.
#include <rapidcheck.h>

#include "core/base/geometry/flat_part.h"
#include "core/base/params/values.h"
#include "core/document/explore/ready_layers.h"
#include "core/document/explore/variations.h"
#include "core/document/table/table.h"
#include "core/export/export.h"
#include "core/files/trees/preset.h"
#include "core/foliage/shoot.h"
#include "core/scene/screen.h"
#include "tests/support/gltf_file.h"
#include "tests/support/params.h"
#include "tests/support/process.h"

namespace tw::test {
namespace {

Document small_apple(const Settings& settings = {}) {
    return with(preset(source_path("tests/fixtures/format2_layers.json").string(),
                       {"1Branches=6", "2Branches=8", "leaf.form=folded_card", "leaf.resolution=64",
                        "bark.resolution=64", "wood.texture_size=128"}),
                settings);
}

// Of the organs whose material's name ends so.
std::vector<Placement> placements_of(const Tree& tree, std::string_view ending) {
    std::vector<Placement> all;
    for (const Part& part : tree.geometry.lods[0].parts) {
        if (part.placements && tree.material(part).name.ends_with(ending))
            all.insert(all.end(), part.placements->begin(), part.placements->end());
    }
    return all;
}

TEST(Foliage, OneAppleTreeBlossomsLeafsFruitsAndStandsBare) {
    const auto borne = [](const char* season) {
        const TreePtr tree = built(small_apple({season}));
        std::string kinds;
        for (const char* kind : {"twig_bark", "blossom", "leaves", "fruit"})
            kinds += placements_of(*tree, kind).empty() ? "" : fmt::format("{} ", kind);
        return kinds;
    };
    EXPECT_EQ(borne("season=0.02"), "twig_bark blossom ");
    EXPECT_EQ(borne("season=0.12"), "twig_bark blossom leaves ");
    EXPECT_EQ(borne("season=0.54"), "twig_bark leaves fruit ");
    EXPECT_EQ(borne("season=0.9"), "twig_bark leaves ");
    EXPECT_EQ(borne("season=1"), "twig_bark ");
}

TEST(Foliage, EveryOrganSitsOnItsStemWithinItsRule) {
    // Organs follow the mesh, so it must be fine enough to follow the skeleton.
    const TreePtr tree =
        built(small_apple({"mesh.detail=4", "layers.0.thickest=0.012", "layers.0.reach=0.3",
                           "layers.0.lowest=0.5", "layers.0.least_level=2"}));
    const Skeleton& skeleton = *tree->skeleton;
    const std::vector<Placement> shoots = placements_of(*tree, "leaves");
    ASSERT_GT(shoots.size(), 20);
    constexpr float kDrawnBack = 0.002F;  // From a tip that is too thin to stand on.
    for (const Placement& shoot : shoots) {
        const Stem& stem = skeleton.stems[anchor_stem(shoot.anchor)];
        const std::span<const Node> nodes = skeleton.nodes_of(stem);
        const float arc = anchor_fraction(shoot.anchor) * stem.span;
        const auto [before, t] = place_on(nodes, arc);
        EXPECT_LT(glm::distance(shoot.position,
                                mix(nodes[before].position, nodes[before + 1].position, t)),
                  0.002F);
        EXPECT_LT(2 * mix(nodes[before].radius, nodes[before + 1].radius, t), 0.0121F);
        EXPECT_LT(nodes.back().arc - arc, 0.302F);
        EXPECT_GE(shoot.position.y, 0.5F * skeleton.bounds.upper.y - kDrawnBack);
        EXPECT_EQ(stem.level, 2);
    }
}

TEST(Foliage, ShadeEmptiesTheInsideOfTheCrown) {
    const auto inner_and_outer = [](const char* light) {
        // Billows and shedding have emptied the presets' crowns already.
        Document oak = preset("paper_black_oak");
        oak.layers = {Layer{}};
        const TreePtr tree = built(with(oak, {"Leaves=40", "LeafScale=0.12", light}));
        const Box& bounds = tree->skeleton->bounds;
        Vec2 counts(0);
        for (const Placement& shoot : placements_of(*tree, "leaves"))
            ++counts[glm::length((shoot.position - bounds.centre()) / bounds.size()) < 0.3F ? 0
                                                                                            : 1];
        return counts;
    };
    const Vec2 kept =
        inner_and_outer("layers.0.least_light=0.4") / inner_and_outer("layers.0.least_light=0");
    EXPECT_LT(kept[0], 0.6F * kept[1]);
}

TEST(Foliage, TheBeechAndThePineHaveLifeSizeBladesInTheirNumbers) {
    const TreePtr beech = built(preset("european_beech"), BuildGoal::materials);
    EXPECT_GE(beech->leaf_count(), 100'000);
    EXPECT_GE(built(preset("scots_pine"))->leaf_count(), 500'000);
    const Part& leaves = beech->specimens[0].back();
    const float square_cm = 1e4F * leaves.mesh->area() *
                            coverage(beech->material(leaves).colour->image()) /
                            static_cast<float>(leaves.blades);
    EXPECT_THAT(square_cm, AllOf(testing::Gt(15), testing::Lt(50)));
}

TEST(Foliage, TodaysLeafKeysActOnTheFirstGreenLayer) {
    const TreePtr usual = built(small_apple({"layers.0.least_light=0"}));
    const auto blades = [](const Tree& tree) { return tree.specimens[0].back().mesh->area(); };
    const auto changed = [](const char* setting) {
        return built(small_apple({"layers.0.least_light=0", setting}));
    };
    EXPECT_EQ(changed("Leaves=36")->leaf_count(), 2 * usual->leaf_count());
    EXPECT_EQ(changed("Leaves=0")->leaf_count(), 0);
    EXPECT_NEAR(blades(*changed("LeafScale=0.144")) / blades(*usual), 4, 0.01);
    EXPECT_NEAR(blades(*changed("leaf.size=2")) / blades(*usual), 4, 0.01);
    EXPECT_EQ(changed("leaf.sprig=3")->leaf_count(), 3 * usual->leaf_count());
    EXPECT_EQ(changed("LeafQuality=0.5")->leaf_count(), usual->leaf_count() / 2);
    EXPECT_LT(changed("LeafDistrib=conical")->leaf_count(), usual->leaf_count() * 9 / 10);
    for (const char* setting : {"LeafStemLen=1", "LeafBend=1", "LeafScaleX=1", "leaf.form=card",
                                "leaf.form=outline", "leaf.form=berry"})
        EXPECT_NE(hash_of(changed(setting)->geometry.lods[0]), hash_of(usual->geometry.lods[0]))
            << setting;
    const TreePtr red =
        built(small_apple({"leaf.colour=#ff0000", "season=0.4"}), BuildGoal::materials);
    const Vec3 colour = mean_colour(*red->materials[red->roles.leaves].colour);
    EXPECT_GT(colour.x, 4 * colour.y);
}

TEST(Foliage, TheTwigsPaintedOnASprigHaveTheTwigsColour) {
    Builder builder({.goal = BuildGoal::materials});
    const auto blue_with = [&](const char* twigs) {
        const TreePtr tree = must(builder.build(small_apple({"leaf.sprig=5", twigs})));
        return mean_colour(*tree->materials[tree->roles.leaves].colour).z;
    };
    const float plain = blue_with("bark.twig_colour=#000000");
    EXPECT_GT(blue_with("bark.twig_colour=#0000ff"), plain);
}

TEST(Foliage, TheSeasonStillActsOnAnEvergreensFruit) {
    const Param& season = param_at("season");
    EXPECT_EQ(season.idle(small_apple({"leaf.evergreen=true"}), 0), nullptr);
    EXPECT_NE(season.idle(sapling({"leaf.evergreen=true"}), 0), nullptr);
}

TEST(Foliage, AShootHasJustItsCountOfBladesEachOnAStem) {
    EXPECT_TRUE(rc::check([] {
        Document document = small_apple();
        Layer& layer = document.layers.emplace_back(
            *rc::gen::elementOf(std::vector(ready_layers().begin(), ready_layers().end())));
        layer.blades = *rc::gen::inRange(0, 60);
        layer.bundle = *rc::gen::inRange(1, 8);
        layer.side_shoots = *rc::gen::inRange(0, 9);
        layer.arrangement = static_cast<Arrangement>(*rc::gen::inRange(0, 5));
        layer.bare = *rc::gen::element(0.F, 0.3F, 1.F);
        const tw::Shoot shoot = grow_shoot(organ_of(document, 3), *rc::gen::inRange(0, 3));
        RC_ASSERT(std::ssize(shoot.blades) == layer.blades);
        for (const BladePose& blade : shoot.blades) {
            float nearest = kHuge;
            for (const ShootAxis& axis : shoot.axes) {
                for (int step = 0; step <= 100; ++step)
                    nearest = std::min(
                        nearest,
                        glm::distance(blade.foot, axis.point_at(static_cast<float>(step) / 100)));
            }
            RC_ASSERT(nearest < layer.length / 150);
        }
    }));
}

TEST(Foliage, AnyLayerGivesASoundMeshOrAClearRefusal) {
    const auto& list = *std::ranges::find(document_table().lists, "layers", &ListOf<Document>::key);
    EXPECT_TRUE(rc::check([&] {
        Document document = with_layer(
            sapling({"1Branches=4", "2Branches=3"}),
            *rc::gen::elementOf(std::vector(ready_layers().begin(), ready_layers().end())));
        for (const Param& row : list.item_rows) {
            if ((row.type == Type::number || row.type == Type::integer) &&
                *rc::gen::resize(100, rc::gen::inRange(0, 8)) == 0)
                row.set(document,
                        nearest_allowed(row, *rc::gen::element(row.range.min, row.range.max)));
        }
        RC_LOG() << write_preset(document, {});
        const Result<TreePtr> tree = build_tree(document, {.goal = BuildGoal::geometry});
        const std::string fault =
            tree ? faults_of((*tree)->geometry.lods[0]) : tree.error().message;
        RC_LOG() << fault;
        RC_ASSERT(fault.empty() || fault.find(" too ") != std::string::npos);
    }));
}

TEST(Foliage, EveryRowThatIsNotIdleChangesTheTree) {
    const auto& list = *std::ranges::find(document_table().lists, "layers", &ListOf<Document>::key);
    const auto look_of = [](const Tree& tree) {
        float colours = 0;
        for (const Material& material : tree.materials) {
            for (const Pixel& pixel : material.colour->mips.back().cells)
                colours +=
                    static_cast<float>(pixel.colour.r + 3 * pixel.colour.g + 7 * pixel.alpha);
        }
        return std::pair(hash_of(tree.geometry.lods[0]), colours);
    };
    Document document =
        small_apple({"season=0.66", "layers.1.organ=leafy_shoot", "layers.1.falls=0.8",
                     "layers.1.side_shoots=5", "layers.1.reach=0.3"});
    Builder builder({.goal = BuildGoal::materials});
    const auto before = look_of(*must(builder.build(document)));
    for (const Param& item_row : list.item_rows) {
        const Param row = list.row_at(item_row, item_row.key == "taper" ? 2 : 1);
        if (item_row.key == "vines") continue;     // Wood.IvyLiesOnTheWoodAndMovesWithIt tries it.
        if (item_row.key == "stalk_at") continue;  // It needs a picture: see picture_file_test.cpp.
        ASSERT_EQ(row.why_idle(document), nullptr) << row.key;
        if (row.stages == stage::kNothing || row.type == Type::file)
            continue;  // Files are tried in own_organ_test.cpp.
        std::vector<Value> values{another_value(row, document)};
        if (row.type == Type::number || row.type == Type::integer)
            values.insert(values.end(), {nearest_allowed(row, row.range.min),
                                         nearest_allowed(row, row.slider.max)});
        EXPECT_TRUE(std::ranges::any_of(values, [&](const Value& value) {
            Document changed = document;
            row.set(changed, value);
            return look_of(*must(builder.build(changed))) != before;
        })) << row.key;
    }
}

TEST(Foliage, OrgansFollowAHandEditAndPickTheirStem) {
    Document document = small_apple({"layers.0.least_light=0"});
    const TreePtr whole = built(document);
    const Placement shoot = placements_of(*whole, "leaves").back();
    const Stem& stem = whole->skeleton->stems[anchor_stem(shoot.anchor)];
    const auto place_of_shoot = [&](const StemEdit& edit) {
        document.edits = {edit};
        const std::vector<Placement> all = placements_of(*built(document), "leaves");
        const auto same = std::ranges::find(all, shoot.random_bits, &Placement::random_bits);
        return same == all.end() ? Vec3(-1) : same->position;
    };
    EXPECT_EQ(place_of_shoot({.stem = stem.key, .keep = 0}), Vec3(-1));
    const Key limb = whole->skeleton->stems[stem.parent].key;
    EXPECT_THAT(glm::distance(place_of_shoot({.stem = limb, .bend = {20, 20, 0}}), shoot.position),
                AllOf(testing::Gt(0.01F), testing::Lt(1.5F)));

    Part alone = whole->specimens[0].back();
    alone.placements = std::make_shared<Buffer<Placement>>(1, shoot);
    const Vec3 middle =
        FlatPart(alone).pose(0).rotation * alone.mesh->bounds().centre() * shoot.size +
        shoot.position;
    const Screen screen({.target = middle, .distance = 3}, Vec2(0), Vec2(500));
    EXPECT_EQ(pick_organ({&alone, 1}, screen, Vec2(250)).value_or(StemPick{}).stem,
              anchor_stem(shoot.anchor));
    EXPECT_FALSE(pick_organ({&alone, 1}, screen, Vec2(20)));
}

TEST(Foliage, ABlendMovesLikeLayersAndTakesOthersFromTheNearerTree) {
    const Document oak = preset("black_oak");
    const Document beech = preset("european_beech");
    EXPECT_NEAR(blended(oak, beech, 0.5F).layers[0].length,
                std::sqrt(oak.layers[0].length * beech.layers[0].length), 1e-3);
    const Document pine = preset("scots_pine");
    EXPECT_EQ(blended(oak, pine, 0.4F).weber_penn.leaves, oak.weber_penn.leaves);
    EXPECT_EQ(blended(oak, pine, 0.6F).layers, pine.layers);
}

TEST(Foliage, TheFullTreeKeepsToItsBudgetByLighterForms) {
    const std::size_t all = built(small_apple())->geometry.lods[0].triangle_count();
    const TreePtr light = built(small_apple({fmt::format("lod.full_budget={}", all / 2)}));
    EXPECT_LE(light->geometry.lods[0].triangle_count(), all / 2);
    EXPECT_EQ(light->leaf_count(), built(small_apple())->leaf_count());
}

TEST(Foliage, TooManyAreRefusedByName) {
    EXPECT_THAT(error_of(build_tree(preset("european_beech", {"layers.0.density=1000"}))),
                HasSubstr("1,000,000 shoots"));
    EXPECT_THAT(error_of(build_tree(small_apple({"layers.2.blades=5000"}))),
                HasSubstr("layers.2: "));
}

TEST(Foliage, LevellingTurnsShootsFlatUnderTheSky) {
    const auto steepness = [](const char* setting) {
        const std::vector<Placement> shoots =
            placements_of(*built(small_apple({setting})), "leaves");
        float sum = 0;
        for (const Placement& shoot : shoots)
            sum += std::abs((unpack(shoot.orientation) * Vec3(0, 0, 1)).y);
        return sum / static_cast<float>(shoots.size());
    };
    EXPECT_LT(steepness("layers.0.levelling=1"), 0.5F * steepness("layers.0.levelling=0"));
}

TEST(Foliage, AFansPleatsSpreadFromTheTipOfItsStalk) {
    const OrganSpec spec = organ_of(preset("fan_palm"), 0);
    const auto fan = grow_shoot(spec, 0);
    ASSERT_EQ(fan.blades.size(), spec.layer.blades);
    for (const BladePose& pleat : fan.blades) EXPECT_EQ(pleat.foot, fan.axes[0].points.back());
    const auto [left, right] =
        std::ranges::minmax(fan.blades, {}, [](const BladePose& pleat) { return pleat.along.x; });
    EXPECT_GT(right.along.x - left.along.x, 1.8F);
}

TEST(Foliage, LobesCutIntoAFrondsLeaflets) {
    const auto cover = [](const char* lobes) {
        const TreePtr fern = built(preset("male_fern", {lobes}), BuildGoal::materials);
        return coverage(fern->materials[fern->roles.leaves].colour->image());
    };
    EXPECT_EQ(cover("leaf.lobes=0"), 1);
    EXPECT_LT(cover("leaf.lobes=20"), 0.8F);
}

TEST(Foliage, OnlyATreeWithLayersNeedsFormat2) {
    EXPECT_THAT(write_preset(sapling(), {}),
                AllOf(HasSubstr("\"format\": 1"), Not(HasSubstr("layers"))));
    const std::string text = write_preset(small_apple(), {});
    EXPECT_THAT(text, HasSubstr("\"format\": 2"));
    EXPECT_EQ(changed_stages(must(read_preset(text, {})), small_apple()), 0);
    const Document stored = preset(source_path("tests/fixtures/format2_layers.json").string());
    ASSERT_EQ(stored.layers.size(), 3);
    EXPECT_FALSE(placements_of(*built(stored), "fruit").empty());
}

TEST(Foliage, InstancesMakeAValidFileThatHoldsEveryPlacement) {
    const Scratch folder;
    must(export_tree(small_apple(), folder / "instanced.glb", {.instances = true}));
    must(export_tree(small_apple(), folder / "plain.glb", {.wind = WindForm::bones}));
    EXPECT_EQ(gltf_faults({folder / "plain.glb", folder / "instanced.glb"}), "");
    const GltfFile file(small_apple(), {.instances = true});
    std::size_t count = 0;
    for (const tinygltf::Node& node : file.model.nodes) {
        for (const auto& extension : node.extensions)
            count +=
                file.model
                    .accessors
                        [extension.second.Get("attributes").Get("TRANSLATION").GetNumberAsInt()]
                    .count;
    }
    EXPECT_EQ(count, placements_of(*built(small_apple()), "").size());
}

}  // namespace
}  // namespace tw::test
