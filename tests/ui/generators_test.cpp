// Growth and L-systems in the editor, through real ImGui frames and input.
#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Generators, SwitchingGivesATreeAtOnceAndLosesNothing) {
    const Scratch folder;
    Driver editor(sapling(), folder);
    editor.click("page:Tree");
    const std::size_t first = hash_of(*editor.work().live.tree()->skeleton);
    for (const char* name : {"generator=growth", "generator=lsystem", "generator=weber_penn"}) {
        editor.click(name);
        editor.settle();
        EXPECT_GT(editor.work().live.tree()->leaf_count(), 400) << name;
    }
    EXPECT_EQ(hash_of(*editor.work().live.tree()->skeleton), first);
    editor.press("Ctrl+Z");
    EXPECT_EQ(editor.document().generator, Generator::lsystem);
}

TEST(Generators, TheTimelineScrubsAndPlaysWithoutChangingTheDocument) {
    const Scratch folder;
    Driver editor(sapling({"generator=growth", "TL_AGE=12"}), folder);
    editor.click("timeline.play");
    editor.settle();
    const float young = editor.work().live.tree()->document.growth.age;
    EXPECT_LT(young, 3);
    EXPECT_FALSE(editor.session().has_unsaved_changes());
    editor.frames(90);
    editor.settle();
    EXPECT_EQ(editor.work().live.tree()->document.growth.age, 12);
    editor.drag("timeline", {20, 0});
    EXPECT_GT(editor.document().growth.age, 15);
}

TEST(Generators, ALevelsAngleIsTypedInDegreesAndCanFollowTheTreeAgain) {
    const Scratch folder;
    Driver editor(sapling({"generator=growth", "TL_AGE=8"}), folder);
    editor.click("page:Branches");
    editor.click("level:2");
    editor.click("growth.levels.2.ideal_child_deviation");
    editor.enter("90");
    EXPECT_FLOAT_EQ(editor.document().growth.habit_at(2).ideal_deviation, kPi / 2);
    editor.click("growth.levels.2.ideal_child_deviation.reset");
    EXPECT_FALSE(editor.document().growth.levels[2].ideal_deviation);
}

TEST(Generators, TheGrammarRebuildsAsItIsTypedAndAFaultKeepsTheLastGoodTree) {
    const Scratch folder;
    Driver editor(sapling({"generator=lsystem", "lsystem.iterations=1"}), folder);
    const auto stems_after = [&](const std::string& text) {
        editor.type(text);
        editor.settle();
        return editor.work().live.tree()->skeleton->stems.size();
    };
    editor.click("page:Tree");
    editor.click("lsystem.rules");
    EXPECT_EQ(stems_after("F -> F[+F]F"), 2);
    EXPECT_EQ(stems_after("[-F"), 2);
    EXPECT_TRUE(editor.shows("grammar_error"));
    EXPECT_EQ(stems_after("]F"), 3);
    EXPECT_FALSE(editor.shows("grammar_error"));
}

TEST(Generators, AGrammarFileOpensAndItsConstantsAreSliders) {
    const Scratch folder;
    folder.write("pole.lsys", "axiom: F(rise)\nrise = 3  # Metres\n");
    Driver editor(sapling(), folder);
    editor.press("Ctrl+O");
    editor.enter("pole.lsys");
    editor.click("page:Tree");
    editor.drag("constant:rise", {40, 0});
    editor.settle();
    EXPECT_GT(editor.work().live.tree()->skeleton->bounds.upper.y, 3.3F);
    EXPECT_THAT(editor.document().lsystem.rules, HasPattern("^rise = 3\\.[0-9]+  # Metres$"));
}

}  // namespace
}  // namespace tw::test
