// Layers: where their organs go, what the season does to them, and how they are stored and written.
#include "core/base/geometry/flat_part.h"
#include "core/document/explore/variations.h"
#include "core/document/table/table.h"
#include "core/export/export.h"
#include "core/files/trees/overrides.h"
#include "core/files/trees/preset.h"
#include "core/scene/screen.h"
#include "core/tree/empty_layers.h"
#include "tests/support/gltf_file.h"
#include "tests/support/layers.h"
#include "tests/support/process.h"

namespace tw::test {
namespace {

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
        const Document oak = with_group(preset("paper_black_oak"), ready("Leafy shoots"));
        const TreePtr tree = built(with(oak, {"leaf.blades=40", "leaf.blade_length=0.12", light}));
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
    const Part leaves = specimen_of(*beech, 0).back();
    const float square_cm = 1e4F * leaves.mesh->area() *
                            coverage(beech->material(leaves).colour->image()) /
                            static_cast<float>(leaves.blades);
    EXPECT_THAT(square_cm, AllOf(testing::Gt(15), testing::Lt(50)));
}

TEST(Foliage, TheLeafKeysAreThoseOfTheLayerNamedLeaf) {
    const TreePtr usual = built(small_apple({"layers.0.least_light=0"}));
    const auto blades = [](const Tree& tree) { return specimen_of(tree, 0).back().mesh->area(); };
    const auto changed = [](const char* setting) {
        return built(small_apple({"layers.0.least_light=0", setting}));
    };
    EXPECT_EQ(changed("leaf.blades=36")->leaf_count(), 2 * usual->leaf_count());
    EXPECT_EQ(changed("layers.0.blades=0")->leaf_count(), 0);
    EXPECT_NEAR(blades(*changed("leaf.blade_length=0.144")) / blades(*usual), 4, 0.01);
    EXPECT_NEAR(blades(*changed("leaf.size=2")) / blades(*usual), 4, 0.01);
    EXPECT_EQ(changed("leaf.sprig=3")->leaf_count(), 3 * usual->leaf_count());
    EXPECT_LT(changed("layers.0.distribution=0:0.2, 1:1")->leaf_count(),
              usual->leaf_count() * 9 / 10);
    for (const char* setting : {"leaf.gap=1", "leaf.seek_light=1", "leaf.blade_width=1",
                                "leaf.form=card", "leaf.form=outline", "leaf.form=berry"})
        EXPECT_NE(hash_of(changed(setting)->geometry.lods[0]), hash_of(usual->geometry.lods[0]))
            << setting;
    const TreePtr red =
        built(small_apple({"leaf.colour=#ff0000", "season=0.4"}), BuildGoal::materials);
    const Vec3 colour = mean_colour(*red->materials[red->roles.leaves].colour);
    EXPECT_GT(colour.x, 4 * colour.y);
}

TEST(Foliage, AKeyReachesALayerByItsNumberItsNameOrItsCarrier) {
    const auto fault = [](Document document, const char* setting) {
        Warnings ignored;
        return error_of(apply_overrides(document, Settings{setting}, ignored));
    };
    const Document apple = preset("apple");
    const Document red = with(apple, {"layers.5.colour=#ff0000"});
    for (const char* key :
         {"layers.2.colour", "apples.colour", "layers.Apples.colour", "Fruit.colour"})
        EXPECT_EQ(with(apple, {fmt::format("{}=#ff0000", key)}).layers, red.layers) << key;
    EXPECT_EQ(with(apple, {"layers.2.density=3"}).layers[2].wood.density, 3);
    EXPECT_THAT(fault(preset("black_oak"), "LeafScale=0.1"), HasSubstr("Set leaf.blade_length"));
    EXPECT_THAT(fault(apple, "layers.1.on=4"), HasSubstr("an earlier layer"));
    EXPECT_THAT(fault(without_layer(apple, 0), "leaf.colour=#ff0000"),
                HasSubstr("no layer named leaf"));
}

TEST(Foliage, ANameInAnyScriptReachesItsOwnLayer) {
    const Document named =
        with(small_apple(), {"layers.0.name=葉", "layers.1.name=花", "layers.2.name=Leaf",
                             "花.density=9", "leaf.blades=3"});
    EXPECT_EQ(named.layers[1].wood.density, 9);
    EXPECT_EQ(leaf_of(named.layers).place.count, 3);
}

TEST(Foliage, ACopyKeepsItsLookAndLeavesEveryOtherLayerAlone) {
    Document both = sapling();
    both.layers.push_back(ready("Leafy shoots")[0]);
    both = with(with_group(both, ready("Leaves"), 1), {"layers.2.colour=#ff0000"});
    const Document copied = with_copy_of(both, 1);
    ASSERT_EQ(copied.layers.size(), 5);
    EXPECT_TRUE(std::ranges::equal(std::span(copied.layers).first(3), both.layers));
    EXPECT_EQ(copied.layers[4].look, both.layers[2].look);
}

TEST(Foliage, AStalkStaysForAsLongAsAnythingAboveIt) {
    Document document =
        with_group(with_group(sapling(), ready("Bare stalks")), ready("Berries"), 1);
    document.layers[1].organ.kind = OrganKind::flower;
    const TreePtr winter = built(with(document, {"berries.lasts=on", "season=1"}));
    EXPECT_TRUE(placements_of(*winter, "blossom").empty());
    EXPECT_EQ(placements_of(*winter, "twig_bark").size(), placements_of(*winter, "fruit").size());
    EXPECT_FALSE(placements_of(*winter, "fruit").empty());
}

TEST(Foliage, AnotherGeneratorLeavesTheLeavesAsTheyWere) {
    const auto leaf_with = [](const char* generator) {
        return hash_of(
            Lod{specimen_of(*built(small_apple({generator, "growth.age=4", "leaf.sprig=2"})), 0)});
    };
    EXPECT_EQ(leaf_with("generator=growth"), leaf_with("generator=weber_penn"));
    EXPECT_EQ(leaf_with("generator=lsystem"), leaf_with("generator=weber_penn"));
}

TEST(Foliage, TheGeneratorsPlacesCanBearAnyLayer) {
    const std::size_t places = built(sapling())->leaf_count();
    const Document sprigs =
        with(with_group(sapling(), ready("Leafy shoots")), {"layers.0.bearer=generator"});
    EXPECT_EQ(built(sprigs)->leaf_count(), places * sprigs.layers[1].place.count);
}

TEST(Foliage, EachLayerHasItsOwnGlossAndCalendar) {
    const Document both = with(with_group(small_apple(), ready("Petals"), 0),
                               {"petals.falls=0.3", "petals.gloss=0.9", "leaf.gloss=0.1"});
    const TreePtr spring = built(with(both, {"season=0.15"}));
    for (const Part& part : specimen_of(*spring, 0)) {
        if (const auto optics = spring->material(part).leaf_optics) {
            EXPECT_EQ(optics->gloss, part.layer == 6 ? 0.9F : 0.1F);
        }
    }
    EXPECT_FALSE(placements_of(*spring, "layer6_blossom").empty());
    EXPECT_TRUE(placements_of(*built(with(both, {"season=0.5"})), "layer6_blossom").empty());
}

TEST(Foliage, ALayerThatPlacesNothingSaysWhyAndItsCureWorks) {
    const std::vector<std::pair<Settings, const char*>> cases{
        {{"season=0.05"}, "out of season"},
        {{"layers.2.shown=off"}, "hidden"},
        {{"layers.2.blades=0"}, "count of 0"},
        {{"layers.2.density=0"}, "Too few"},
        {{"layers.2.least_level=9"}, "levels"},
        {{"layers.2.thickest=0"}, "too thick"},
        {{"layers.2.lowest=0.9", "layers.2.highest=0.1"}, "heights"},
        {{"layers.2.falls=0.1"}, "before it appears"},
        {{"layers.2.bearer=ivy", "layers.2.vines=0"}, "no vines"},
        {{"layers.2.bearer=generator", "Leaves=0"}, "generator"}};
    for (const auto& [settings, reason] : cases) {
        Document document = with(
            small_apple({"season=0.54", "layers.2.density=3", "layers.2.least_light=0"}), settings);
        const std::optional<Emptiness> empty = why_empty(*built(document), 5);
        if (!empty) FAIL() << reason;
        EXPECT_THAT(empty->reason, HasSubstr(reason));
        empty->apply(document);
        EXPECT_FALSE(why_empty(*built(document), 5)) << reason;
    }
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

TEST(Foliage, TwigsThatDenseFoliageHidesTakeFewerTrianglesThanIt) {
    std::array<std::size_t, 2> triangles{};
    const TreePtr tree = built(preset("italian_cypress"));
    for (const Part& part : tree->geometry.lods[0].parts)
        triangles.at(part.is_foliage() ? 1 : 0) += part.forms ? part.triangle_count() : 0;
    EXPECT_GT(triangles[0], 0);
    EXPECT_LT(triangles[0], triangles[1]);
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

    Part alone = specimen_of(*whole, 0).back();
    alone.placements = std::make_shared<Buffer<Placement>>(1, shoot);
    const Vec3 middle =
        FlatPart(alone).pose(0).rotation * alone.mesh->bounds().centre() * shoot.size +
        shoot.position;
    const Screen screen({.target = middle, .distance = 3}, Vec2(0), Vec2(500));
    EXPECT_EQ(pick_organ({&alone, 1}, screen, Vec2(250)).value_or(StemPick{}).stem,
              anchor_stem(shoot.anchor));
    EXPECT_FALSE(pick_organ({&alone, 1}, screen, Vec2(20)));
    const FlatPart flat(alone.in_form(Forms::kPlain));
    const Vec3 on_leaf =
        (flat.corner(0).position + flat.corner(1).position + flat.corner(2).position) / 3.F;
    EXPECT_EQ(pick_layer({&alone, 1}, screen, screen.place_of(on_leaf).value_or(Vec2(0)))
                  .value_or(LayerPick{kNoLayer})
                  .layer,
              leaf_layer_of(document.layers));
    EXPECT_FALSE(pick_layer({&alone, 1}, screen, Vec2(20)));
}

TEST(Foliage, ABlendMovesLikeLayersAndTakesOthersFromTheNearerTree) {
    const Document oak = preset("black_oak");
    const Document beech = preset("european_beech");
    EXPECT_NEAR(blended(oak, beech, 0.5F).layers[0].stalk.length,
                std::sqrt(oak.layers[0].stalk.length * beech.layers[0].stalk.length), 1e-3);
    const Document pine = preset("scots_pine");
    EXPECT_EQ(leaf_of(blended(oak, pine, 0.4F).layers).place, leaf_of(oak.layers).place);
    EXPECT_EQ(leaf_of(blended(oak, pine, 0.6F).layers).organ, leaf_of(pine.layers).organ);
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
