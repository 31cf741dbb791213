// Random documents, from a fixed seed that RC_PARAMS can replace.
#include <rapidcheck.h>

#include "core/export/export.h"
#include "core/io/preset.h"
#include "core/lod/chain.h"
#include "core/table/table.h"
#include "tests/support/invariants.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// Hard limits come up often, as that is where faults hide.
double any_number(const Param& param) {
    const double along = *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000.;
    const Range range = *rc::gen::element(param.range, param.slider, param.slider);
    return *rc::gen::element(range.min, range.max, std::lerp(range.min, range.max, along),
                             std::lerp(range.min, range.max, along * along * along));
}

void randomise(const Param& param, Document& document) {
    const double number = any_number(param);
    if (param.type == Type::flag) param.set(document, number > 0.5);
    if (param.type == Type::number) param.set(document, static_cast<float>(number));
    if (param.type == Type::vector)
        param.set(document, Vec3(number, any_number(param), any_number(param)));
    if (param.type == Type::list)
        param.set(document, std::vector{*rc::gen::element(20, 40, 999), *rc::gen::element(60, 500),
                                        static_cast<int>(number)});
    if (param.type == Type::integer || param.type == Type::choice)
        param.set(document, static_cast<int>(std::round(number)));
}

// Changes up to `most` of the rows that feed these stages.
Document any_document(Document document, Stages stages, int most) {
    std::vector<const Param*> rows;
    for (const Param& param : all_params()) {
        const bool counts =
            stages == stage::kAll || (param.belongs_to(document) && param.key != "generator");
        if ((param.stages & stages) != 0 && counts && !param.key.ends_with("resolution"))
            rows.push_back(&param);
    }
    for (int left = *rc::gen::inRange(1, most + 1); left > 0; --left)
        randomise(**rc::gen::elementOf(rows), document);
    return document;
}

// Any share of all the rows, up to every one at once, which is nearly always too large a tree.
Document any_tree_of(Document document) {
    const Generator generator = document.generator;
    const int percent = *rc::gen::element(3, 10, 10, 30, 100);
    for (const Param& param : all_params()) {
        if (*rc::gen::resize(100, rc::gen::inRange(0, 100)) < percent) randomise(param, document);
    }
    document.generator = generator;
    return document;
}

void expect_sound_or_refused(const Document& document, BuildGoal goal) {
    RC_LOG() << write_preset(document, {});
    const Result<TreePtr> tree = build_tree(document, {.goal = goal});
    RC_TAG(tree ? "sound" : "refused");
    if (!tree) {
        RC_ASSERT(tree.error().message.find(" too ") != std::string::npos);
        return;
    }
    RC_ASSERT(faults_of(*(*tree)->skeleton) == "");
    for (const Lod& lod : (*tree)->geometry.lods) RC_ASSERT(faults_of(lod).empty());
    RC_ASSERT(std::isfinite((*tree)->geometry.bounds.radius()));
}

TEST(Property, AnySettingsGiveASoundMeshOrAClearRefusal) {
    EXPECT_TRUE(
        rc::check([] { expect_sound_or_refused(any_tree_of(sapling()), BuildGoal::geometry); }));
}

TEST(Property, AnyGrowthGivesASoundMeshOrAClearRefusal) {
    EXPECT_TRUE(rc::check([] {
        expect_sound_or_refused(any_tree_of(sapling({"generator=growth"})), BuildGoal::geometry);
    }));
}

TEST(Property, AnyTurtleWalkGivesASoundMeshOrAClearRefusal) {
    const auto command = rc::gen::element<std::string>(
        "F", "F", "D", "f", "A", "+", "-", "&", "^", "/", "\\", "|", "$", "!", "%", "~", "F(0)",
        "F(-2)", "F(1e-9)", "!(0)", "!(1e9)", "+(180)", "+(1e30)", "[A]", "[&F~]", "[fF]", "[]");
    EXPECT_TRUE(rc::check([&] {
        Document document =
            any_tree_of(sapling({"generator=lsystem", "lsystem.axiom=FA", "lsystem.rules=A ->"}));
        for (const std::string& part :
             *rc::gen::scale(0.3, rc::gen::container<std::vector<std::string>>(command)))
            document.lsystem.rules += part;
        expect_sound_or_refused(document, BuildGoal::geometry);
    }));
}

TEST(Property, AnyLookGivesSoundLeavesAndTextures) {
    EXPECT_TRUE(rc::check([] {
        expect_sound_or_refused(
            any_document(sapling(), stage::kFoliage | stage::kLeafTexture | stage::kBarkTexture,
                         30),
            BuildGoal::lighting);
    }));
}

TEST(Property, AnyTreeKeepsToAnyBudget) {
    EXPECT_TRUE(rc::check([] {
        Document document = any_document(sapling({"lod.texture_size=128", "lod.billboard_size=16"}),
                                         stage::kSkeleton | stage::kFoliage, 4);
        document.lod.budgets = {*rc::gen::element(20, 21, 90, 700, 5000)};
        RC_LOG() << write_preset(document, {});
        const Result<TreePtr> full = build_tree(document);
        RC_PRE(static_cast<bool>(full));
        // Huge leaves and huge trees bake soundly too, but not quickly.
        RC_PRE((*full)->geometry.lods[0].triangle_count() < 30000U);
        const TreePtr tree = with_chain(**full, {.only_lod = 1});
        RC_ASSERT(faults_of(tree->geometry.lods[1]).empty());
        RC_ASSERT(tree->geometry.lods[1].triangle_count() <= budgets_of(document)[0]);
        RC_ASSERT(tree->geometry.lods[1].triangle_count() > 0U);
    }));
}

TEST(Property, AnyChoiceOfExportOptionsWritesItsFiles) {
    const Document small =
        sapling({"weber_penn.level_count=2", "lod.budgets=500,60", "lod.texture_size=128",
                 "lod.billboard_size=16", "lod.bones=6", "wood.texture_size=128"});
    EXPECT_TRUE(rc::check([&] {
        const Document document = with(
            small,
            {*rc::gen::element<std::string>("season=0.4", "season=1", "wood.fused=true",
                                            "style.foliage=cards", "leaf.form=camera_facing")});
        ExportChoices choices{
            *rc::gen::element(Format::glb, Format::gltf, Format::fbx, Format::obj, Format::ply)};
        choices.options.lod = *rc::gen::element<std::optional<int>>(std::nullopt, 0, 1, 3);
        for (const ExportRow& row : export_rows()) {
            // These two make slow work of a small tree, and have tests of their own.
            if (row.key == "solid" || row.key == "texture-size") continue;
            if (row.type == Type::flag) row.set(choices, *rc::gen::arbitrary<bool>());
            if (row.type == Type::choice)
                row.set(choices,
                        *rc::gen::resize(100, rc::gen::inRange<int>(0, row.choices.size())));
        }
        const Scratch folder;
        const Result<Exported> written =
            export_tree(document, folder / fmt::format("a{}", info_of(choices.format).extension),
                        choices.options);
        RC_ASSERT(error_of(written) == "");
        for (const Path& file : written->files) RC_ASSERT(std::filesystem::file_size(file) > 0U);
    }));
}

TEST(Property, AnyDocumentRoundTripsExactly) {
    EXPECT_TRUE(rc::check([] {
        const Document document = any_document({}, stage::kAll, 200);
        const std::string text = write_preset(document, {});
        const Document read = must(read_preset(text, {}));
        RC_ASSERT(changed_stages(document, read) == 0U);
        RC_ASSERT(write_preset(read, {}) == text);
    }));
}

TEST(Property, ADamagedPresetIsReadOrRefusedWithAReason) {
    const std::string whole = write_preset(sapling(), {});
    EXPECT_TRUE(rc::check([&] {
        std::string text = whole;
        const auto place = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
        text.replace(place, *rc::gen::inRange(0, 20), *rc::gen::arbitrary<std::string>());
        const Result<Document> read = read_preset(text, {});
        if (!read) RC_ASSERT(error_of(read).size() > 10U);
    }));
}

}  // namespace
}  // namespace tw::test
