// Random documents, from a fixed seed that RC_PARAMS can replace.
#include <rapidcheck.h>

#include "core/document/table/table.h"
#include "core/export/blender/bundle.h"
#include "core/export/export.h"
#include "core/files/trees/preset.h"
#include "core/lod/chain.h"
#include "tests/support/invariants.h"
#include "tests/support/random_documents.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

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
        const ExportChoices choices = any_export();
        const Scratch folder;
        const Result<Exported> written =
            export_tree(document, folder / fmt::format("a{}", info_of(choices.format).extension),
                        choices.options);
        RC_ASSERT(error_of(written) == "");
        for (const Path& file : written->files) RC_ASSERT(std::filesystem::file_size(file) > 0U);
    }));
}

void expect_lods_and_a_file(const Document& document) {
    const ExportChoices choices = any_export();
    const std::string text = write_preset(document, {});
    RC_LOG() << info_of(choices.format).extension << '\n' << text;
    RC_ASSERT(error_of(read_preset(text, {})) == "");
    const Result<TreePtr> full = build_tree(document, {.goal = BuildGoal::lighting});
    RC_TAG(full ? "sound" : "refused");
    if (!full) RC_SUCCEED_IF(has_pattern(full.error().message, " too |shapes\\.\\d+: "));
    RC_ASSERT(error_of(full) == "");
    RC_ASSERT(faults_of(*(*full)->skeleton) == "");
    RC_PRE((*full)->geometry.lods[0].triangle_count() < 60000U);

    const TreePtr tree = with_chain(**full);
    for (const Lod& lod : tree->geometry.lods) RC_ASSERT(faults_of(lod) == "");
    RC_ASSERT(tree->geometry.lods[1].triangle_count() <= budgets_of(document)[0]);
    const Scratch folder;
    RC_ASSERT(error_of(BundleWriter().write(*tree, folder / "a.bundle")) == "");
    const Path path = folder / fmt::format("a{}", info_of(choices.format).extension);
    RC_ASSERT(error_of(export_tree(document, path, choices.options)) == "");
}

TEST(Property, AnyRecipeGoesThroughItsLodsAndAnyWriter) {
    EXPECT_TRUE(rc::check([] { expect_lods_and_a_file(any_recipe()); }));
}

TEST(Property, AnyOldPresetGoesThroughItsLodsAndAnyWriter) {
    EXPECT_TRUE(rc::check([] {
        const std::string text = any_old_preset();
        RC_LOG() << text << '\n';
        const Result<Document> migrated = read_preset(text, {});
        RC_PRE(!has_pattern(error_of(migrated), "must be"));
        RC_ASSERT(error_of(migrated) == "");
        expect_lods_and_a_file(*migrated);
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
