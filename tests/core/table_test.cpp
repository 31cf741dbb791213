// The parameter table: every row is described, checked, stored, and has an effect.
#include "core/document/table/table.h"

#include "core/base/params/values.h"
#include "core/document/table/reference.h"
#include "core/files/images/png_writer.h"
#include "core/files/trees/overrides.h"
#include "core/files/trees/preset.h"
#include "core/pipeline/scan_import.h"
#include "tests/support/clouds.h"
#include "tests/support/layers.h"
#include "tests/support/params.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Table, EveryRowIsDescribedAndItsDefaultAllowed) {
    std::set<std::string> names;
    for (const Param& param : all_params()) {
        SCOPED_TRACE(param.key);
        EXPECT_TRUE(names.insert(param.key).second);
        EXPECT_TRUE(param.alias.empty() || names.insert(param.alias).second);
        EXPECT_FALSE(param.label.empty());
        EXPECT_TRUE(param.help.ends_with('.'));
        EXPECT_GE(param.slider.min, param.range.min);
        EXPECT_LE(param.slider.max, param.range.max);
        const Value value = param.get({});
        EXPECT_TRUE(must(parse_value(param, format_value(param, value))) == value);
    }
}

TEST(Table, EveryRowHasAFieldOfItsOwnThatSurvivesSaving) {
    for (const Param& param : all_params()) {
        Document document;
        param.set(document, another_value(param, document));
        const Path file = std::filesystem::absolute("/trees/oak.json");
        const Document read = must(read_preset(write_preset(document, file), file));
        for (const Param& other : all_params()) {
            ASSERT_EQ(other.get(read) != other.get({}), &other == &param) << param.key << other.key;
        }
        EXPECT_TRUE(param.get(read) == param.get(document)) << param.key;
    }
}

// What a stage made, as one number.
std::size_t product_of(const Tree& tree) {
    std::size_t hash = hash_of(*tree.skeleton) + hash_of(tree.geometry.lods[0]);
    hash += static_cast<std::size_t>(tree.geometry.lods[0].parts.back().state.facing);
    for (const Material& material : tree.materials) {
        for (const auto& texture : {material.colour, material.normal}) {
            if (!texture) continue;
            for (const Pixel& pixel : texture->image().cells)
                hash = hash * 31 + std::bit_cast<std::uint32_t>(pixel);
        }
    }
    return hash + tree.files.faults.size();
}

// Gives a row of art direction something to act on.
void direct_for(const Param& param, const Scratch& folder, Document& document) {
    if (param.key == "lean.towards") document.direction.lean = 10;
    if (param.key == "direction.spot" || param.key.starts_with("climber."))
        document.shapes = {{.role = document.is_climber() ? ShapeRole::support : ShapeRole::ground,
                            .form = ShapeForm::rock,
                            .position = {0, 1, 0},
                            .size = {4, 2, 4}}};
    // Few shoots of a clinging plant let go of a rock.
    if (param.key == "climber.hanging") document.climber.grip = Grip::scrambles;
    if (param.key == "direction.above_ground")
        document = with(document, {"lean.angle=80", "curves.level_1.length=3"});
    if (!param.key.starts_with("outline.") && param.key != "direction.fullness") return;
    const auto is_tree = [](Vec2 place) { return glm::distance(place, Vec2(0, 0.5F)) < 0.3F; };
    document.outline.front =
        folder.write("ball.png", encode_png(picture_of(is_tree, {{}, 255}, {})));
    document.direction.fullness = 0.1F;
}

// Likewise for a row of the leaf.
void give_leaf_for(const Param& param, Document& document) {
    if (param.key == "leaf.margin") leaf_in(document).shape = LeafShape::drawn;
    if (param.key == "leaf.pleats") document = with_group(document, ready("Leafy shoots"));
    if (param.key == "leaf.stalk_at" || param.key == "leaf.outline_only")
        leaf_in(document).image = case_file("leaf_stalk_left.png");
    if (param.key == "leaf.fit") {
        leaf_in(document).image = source_path("tests/fixtures/images/grey8.png").string();
    }
}

// Likewise for a row of a scan.
void scan_for(const Param& param, const Scratch& folder, Document& document) {
    if (!param.has(trait::kOfScan) || param.key == "scan.wood") return;
    document.scan = must(import_scan(write_trunk(folder, {.is_forked = true}), 0)).scan;
    document.scan.has_cut_ends = param.key != "scan.twigs";
}

Value value_to_try(const Param& param, const Scratch& folder, const Document& document) {
    if (param.key == "scan.wood") return "0:0 10000 0 900,100 9000 0 500;";
    if (param.key == "scan.trunk") return "";
    if (param.type == Type::file && param.key.starts_with("outline.")) {
        const auto is_tree = [](Vec2 place) { return std::abs(place.x) < 0.2F * (1 - place.y); };
        return folder.write("cone.png", encode_png(picture_of(is_tree, {{}, 255}, {})));
    }
    // The text that another_value() appends is no grammar.
    if (param.generator && param.type == Type::text)
        return std::get<std::string>(param.get(document)) +
               (param.key == "lsystem.consider" ? "F" : "-F");
    return another_value(param, document);
}

bool is_of_species(const Param& param, Document document) {
    const Architecture before = document.growth.architecture;
    param.set(document, another_value(param, document));
    return document.growth.architecture != before;
}

Document grown_for(const Param& param, const Document& base) {
    Document document = with(base, {"generator=growth", "TL_AGE=16", "TL_MIN_BRANCH_AGE=2",
                                    "TL_MAX_BRANCH_AGE=9", "growth.shade=1.2"});
    if (param.key == "growth.only_trunk") document.grove = {{{2, 0, 0}}};
    if (!is_of_species(param, document) && document.grove.empty()) return document;
    return with(document,
                {"TL_AGE=24", "growth.architecture=on",
                 param.key == "growth.shade_tolerance" ? "growth.mature_height=20"
                                                       : "growth.mature_height=7",
                 "growth.whorl=2", "growth.fork_at=0.6", "growth.tier=2", "growth.clear_trunk=1",
                 "growth.shade=3", "growth.wind=0.1", "growth.side_light=0.1"});
}

TEST(Table, EveryRowChangesTheTreeAndRebuildsAllThatItTouches) {
    const Document base =
        sapling({"0BaseSplits=1", "0SplitAngle=30", "1SegSplits=0.2", "1SplitAngle=150",
                 "2SegSplits=0.2", "2SplitAngle=150", "3CurveRes=3", "3SegSplits=0.5",
                 "3SplitAngle=150", "2CurveRes=4", "PruneRatio=1", "PruneWidth=0.3", "season=0.7",
                 "leaf.teeth=5", "leaf.form=folded_card", "TL_BOTTOM_CAP=pointed"});
    Builder builder({.goal = BuildGoal::materials});
    const Scratch folder;
    for (const Param& param : all_params()) {
        // The sky is read with the tree but is no part of it, and has tests of its own.
        // So have waves, which show only in a close-up.
        if ((param.stages & stage::kTree) == 0 || param.key == "scene.sky_image" ||
            param.key == "leaf.waves")
            continue;
        Document document =
            param.key == "leaf.rotate" ? with(base, {"leaf.form=camera_facing"}) : base;
        if (param.generator == Generator::growth) document = grown_for(param, base);
        if (param.generator == Generator::lsystem) {
            document = with(base, {"generator=lsystem", "lsystem.axiom=F[&!(0.05)F]+A",
                                   "lsystem.elasticity=0.2", "lsystem.ignore=+D!",
                                   "lsystem.rules=F < A -> F[!D-A~]+A"});
        }
        if (param.generator == Generator::trunkless)
            document =
                with_group(potted("Grass blades", {"trunkless.habit=canes", "trunkless.stems=2"}),
                           ready("Daisies"));
        document.generator = param.generator.value_or(document.generator);
        if (param.key == "lod.full_budget") {
            document = with_group(document, ready("Leafy shoots"));
            document.lod.full_budget = 1000;
        }
        if (param.key.starts_with("wood.") && param.key != "wood.fused")
            document = with(base, {"wood.fused=on", "wood.texture_size=128", "wood.thinnest=0.01",
                                   "wood.roots=3", "RatioPower=1.6", "wood.prop_roots=2",
                                   "wood.slope=5", "wood.moss=0.4", "wood.foot_height=1",
                                   "wood.billows=0.3", "wood.upper_from=0.4", "wood.burls=2"});
        if (param.key == "wood.keeps_apart")
            document = with(base, {"Ratio=0.06", "1Branches=30", "1CurveV=200"});
        if (param.key.starts_with("style.") && param.key != "style.foliage")
            document.style.foliage = FoliageStyle::blobs;
        if (param.key == "bark.whole_set") {
            folder.write("a_normal.png",
                         contents_of(source_path("tests/fixtures/images/rgb16.png")));
            folder.write("a_rough.png",
                         contents_of(source_path("tests/fixtures/images/grey8.png")));
            document.bark.image = folder.write(
                "a_colour.png", contents_of(source_path("tests/fixtures/images/grey8.png")));
        }
        give_leaf_for(param, document);
        scan_for(param, folder, document);
        direct_for(param, folder, document);
        ASSERT_EQ(param.why_idle(document), nullptr) << param.key;
        const std::size_t before = product_of(*must(builder.build(document)));
        param.set(document, value_to_try(param, folder, document));
        const std::size_t after = product_of(*must(builder.build(document)));
        EXPECT_NE(after, before) << param.key;
        EXPECT_EQ(after, product_of(*built(document, BuildGoal::materials))) << param.key;
    }
}

TEST(Table, EveryRowOfTheChainChangesIt) {
    const auto summary = [](const Document& document) {
        const TreePtr tree = chained(document);
        const Geometry& geometry = tree->geometry;
        return std::tuple(hash_of(geometry.lods[1]),
                          geometry.lods[1].rig ? geometry.lods[1].rig->bones.size() : 0,
                          tree->material(geometry.lods[1].parts.back()).colour->image().width,
                          tree->material(geometry.billboards->horizontal).colour->image().width);
    };
    for (const Param& param : all_params()) {
        if ((param.stages & stage::kChain) == 0) continue;
        Document document = sapling({"Leaves=20"});
        const auto before = summary(document);
        param.set(document, another_value(param, document));
        EXPECT_NE(summary(document), before) << param.key;
    }
}

TEST(Table, ABadSettingIsNamedWithWhatIsAllowed) {
    Document document;
    const auto fault = [&](const char* setting) {
        Warnings ignored;
        return error_of(apply_overrides(document, Settings{setting}, ignored));
    };
    EXPECT_THAT(fault("1DownAngle=400"), AllOf(HasSubstr("weber_penn.levels.1.down_angle"),
                                               HasSubstr("'400'"), HasSubstr("-180 to 180")));
    EXPECT_THAT(fault("1DownAngel=40"), HasSubstr("nearest is '1DownAngle'"));
    EXPECT_THAT(fault("Scale=1,5"), HasSubstr("point before any decimals"));
    EXPECT_THAT(fault("Shape=round"), HasSubstr("spherical"));
    EXPECT_THAT(fault("Scale"), HasSubstr("NAME=VALUE"));
    for (const char* setting : {"Scale=nan", "Scale=inf", "Scale=", "Levels=2.5", "TL_WIND=1,2",
                                "lod.budgets=20,000", "lod.budgets=20,500", "lod.budgets=900,,50"})
        EXPECT_THAT(fault(setting), HasSubstr("cannot be")) << setting;
    EXPECT_EQ(changed_stages(document, {}), 0);
}

TEST(Table, TheManualsPageIsUpToDate) {
    EXPECT_TRUE(contents_of(source_path("docs/parameters.md")) == params_as_markdown())
        << "Run: treewright parameters --markdown > docs/parameters.md";
    const std::string library = contents_of(source_path("docs/library.md"));
    for (const Param& param : all_params()) {
        if (!param.alias.starts_with("TL_")) continue;
        EXPECT_NE(library.find(fmt::format("`{}` | `{}`", param.alias, param.key)), library.npos)
            << param.alias;
    }
}

}  // namespace
}  // namespace tw::test
