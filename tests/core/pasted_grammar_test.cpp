// Grammars as people paste them from the book, Wikipedia, cpfg and Houdini: each is read as meant,
// or draws a warning that names what was misread.
#include <fmt/ranges.h>

#include "core/document/grammar/word.h"
#include "core/files/grammars/lsys.h"
#include "core/files/trees/library.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

std::string derived_from(std::string_view file) {
    const Result<Document> document = grammar_file(file);
    if (!document) return document.error().message;
    return must(lsystem::derive_word(document->lsystem, 1)).word.text();
}

std::string advice_on(std::string_view file) {
    Warnings warnings;
    add_new(warnings, warnings_of(*built(must(read_lsys(file, {}, warnings)))));
    return fmt::format("{}", fmt::join(warnings, "\n"));
}

TEST(PastedGrammar, EachSpellingOfOnePlantGivesTheSameWordAndAngle) {
    constexpr const char* kWikipedia =
        "variables : X F\nconstants : + − [ ]\nstart\u00A0 : X\nrules  : (X → F[+X]-X), (F → "
        "FF)\nangle  : 22.5°\nn: 2";
    const std::string expected = derived_from("axiom: X\niterations: 2\nX -> F[+X]-X\nF -> FF");
    ASSERT_EQ(expected, "FF[+F[+X]-X]-F[+X]-X");
    for (const char* file : {
             "n=2,δ=22.5°\nX\nX → F[+X]−X\nF → FF",
             "n = 2, δ = 22.5◦\nω : X\np1 : X −→ F[+X]−X\np₂ : F −→ FF",
             "n = 2\nδ = 22.5 degrees\nw: X\np : X → F[+X]-X\nP2: F → FF",
             kWikipedia,
             "axiom X\niterations: 2 // Enough\nangle = 360/16;\nX => F[+X]-X\nF=FF",
             "// A plant\naxiom: X\nangle: 22.5\ndepth: 2\nrules:\n  X → F[+X]-X, F → FF",
             ("#define STEPS 1\n/* Two\n   lines */\nLsystem: 1\nderivation length: STEPS+1\nangle "
              "increment: 22.5\nAxiom: X\nX --> \n\tF[+X]\n\t-X\nF\n\t--> FF\nendlsystem"),
             "Premise: X\nGenerations = 2\nAngle: 22.5\nRule 1: X=F[+X]-X\nRule 2: F=FF",
             "axiom: X\nn=2\nangle: 22.5\nX -> F[+\nX]-X\nF -> FF",
             "Premise\tX\nn=2\nangle: 22.5\nX -> F\n[+X]\n−X\nF -> FF",
         }) {
        ASSERT_EQ(derived_from(file), expected) << file;
        EXPECT_EQ(must(grammar_file(file)).lsystem.angle, 22.5F) << file;
        EXPECT_EQ(advice_on(file), "") << file;
    }
}

TEST(PastedGrammar, AWeightMayStandAtTheArrow) {
    const std::string start = "iterations: 1\naxiom: " + std::string(50, 'A') + '\n';
    const std::string expected = derived_from(start + "A -> B : 0.3\nA -> C : 0.7");
    EXPECT_THAT(expected, AllOf(HasSubstr("BC"), HasSubstr("CC")));
    for (const char* rules :
         {"p1: A .3 −→ B\np2: A .7 −→ C", "A (0.3) → B\nA (0.7) → C", "A -> (0.3) B\nA -> (0.7) C",
          "A --(.3)--> B\nA --(.7)--> C", "A=B:0.3\nA=C:0.7", "p1 : A\n.3\n→ B\np2 : A\n.7\n→ C"})
        EXPECT_EQ(derived_from(start + rules), expected) << rules;
}

TEST(PastedGrammar, TakesConditionsContextsNamesAndPhases) {
    EXPECT_EQ(derived_from("premise: A(0)\nA(i):i=0=FA(1)\nA(i):i>=1=F(i)"), "FF(1)");
    EXPECT_EQ(derived_from("n=1\naxiom: A\nA --> F\n\t//[-A]\n\t//F\n//Done"), "F//[-A]//F");
    EXPECT_EQ(derived_from("consider: AB\naxiom: A+FB\nA < B -> FF"), "A+FFF");
    EXPECT_EQ(derived_from("n=2\nFl\nFl → Fl+Fr+\nFr → −Fl−Fr"), "Fl+Fr++-Fl-Fr+");
    EXPECT_EQ(derived_from("n=1\nω: plant\nplant → F[+ leaf] plant\nleaf → ~"), "F[+leaf]plant");
    EXPECT_EQ(derived_from("n=2\naxiom: A\nA --> IA\nhomomorphism\nI --> F\nA --> ~"), "FF~");
    EXPECT_EQ(
        derived_from(
            "n=1\naxiom: A\nA --> B(2)\ndecomposition\nmaximum depth: 5\nB(x) : x > 0 --> FB(x-1)"),
        "FFB(0)");
    EXPECT_FLOAT_EQ(built(must(grammar_file("n=1\nFa\nFa → FaFb")))->skeleton->bounds.upper.y, 2);
}

TEST(PastedGrammar, WhatFormat1ReadKeepsItsMeaning) {
    EXPECT_EQ(derived_from("axiom: A\nn = 2\nstart = n\nconsider: 3\nA -> F(start+consider)"),
              "F(5)");
    EXPECT_EQ(derived_from("axiom: p-\nk = 1\np : k -> F\n− → +"), "F+");
    EXPECT_EQ(derived_from("axiom: A\nA -> F // F"), "F//F");
    const char* unread = "axiom: A\ngenerations = 1\nwidth_scale = 2\nA -> FA";
    EXPECT_EQ(derived_from(unread), "FFFFA");
    EXPECT_THAT(advice_on(unread),
                AllOf(HasSubstr("write 'generations: 1'"), HasSubstr("write 'width_scale: 2'")));
}

TEST(PastedGrammar, WhatIsAmbiguousIsRefusedByLine) {
    EXPECT_THAT(derived_from("a\nF\nF -> FF"), HasSubstr("line 1 or line 2 could be the axiom"));
    EXPECT_THAT(derived_from("axiom: F\nF -> FF\nF means forward"), HasSubstr("line 3"));
    EXPECT_THAT(derived_from("axiom: F\nn=3\niterations: 4"),
                HasSubstr("line 3: lsystem.iterations is given twice"));
    EXPECT_THAT(derived_from("axiom: #F[+F]"), HasSubstr("# starts a comment"));
    EXPECT_THAT(derived_from("axiom: F(r)\nr = 0.9*q"), HasSubstr("'q'"));
}

TEST(PastedGrammar, ALikelyMistakeDrawsAWarningThatNamesIt) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"axiom: A\nA --> F#(0.1)F[+F][-F]", "'#(0.1)F[+F][-F]' is left out"},
        {"axiom: F #(0.1)F", "'#(0.1)F' is left out"},
        {"axiom: A\nA -> F[+F] // First Fork", "// is two rolls"},
        {"axiom: A\nA -> F~(25)\"(0.5)T[+AJ][-AJ]", "a leaf 7.5 m long"},
        {"axiom: A\nA -> F~(25)\"(0.5)T[+AJ][-AJ]", "did nothing: \" J T"},
        {"axiom: FGFG\niterations: 0", "did nothing: G"},
        {"axiom: F\nF -> F-G\nG -> GG", "did nothing: G"},
        {"axiom: FA(1)\nA -> F[+A]", "'A -> F[+A]' never applied: it takes A with 0 arguments"},
        {"axiom: FA(1)\nA(x) : x > 1 -> F", "its condition never held"},
        {"axiom: F\nB -> F", "no B was left"},
        {"#consider: AB\naxiom: AFB\nA < B -> FF", "write 'consider:' without the #"},
        {"axiom: FP\nP -> [{+f-f-f+|+f-f}]", "Write ~ where a leaf"},
        {"axiom: !(10)F(4)", "'width_scale: 0.02'"},
        {"axiom: F\nF -> FF : 0.5", "has no rival"},
        {"axiom: F\nF -> F+G\nG -> F-G", "G draws nothing"},
        {"axiom: L\nL -> +RF-L\nR -> -LF+R", "'letter_commands: off'"},
        {"axiom: F(1,0.1)", "F takes only a length"},
        {"#deﬁne a 1\naxiom: F", "its fi is one letter"},
        {"axiom: A\nA -> F[+A] # F[-A]", "is left out"},
        {"axiom: F\nspare = 6", "'spare' is never used"},
        {"axiom: F\nweber_penn.scale: 6", "belongs to the weber_penn generator"},
    };
    for (const auto& [file, warning] : cases) EXPECT_THAT(advice_on(file), HasSubstr(warning));
    EXPECT_EQ(advice_on("axiom: A # Start [here]\nA -> F//F[+A]////A # (A remark)"), "");
}

TEST(PastedGrammar, WidthsScaleAlone) {
    const TreePtr tree = built(must(grammar_file("axiom: !(10)F(4)\nwidth_scale: 0.02")));
    EXPECT_FLOAT_EQ(tree->skeleton->nodes[1].radius, 0.1F);
    EXPECT_FLOAT_EQ(tree->skeleton->bounds.upper.y, 4);
    EXPECT_THAT(tree->advice, ElementsAre());
}

TEST(Advice, NoBuiltInPresetDrawsAny) {
    for (const Preset& own : built_in_presets()) {
        for (const char* seed : {"seed=1", "seed=2"})
            EXPECT_THAT(warnings_of(*built(with(own.document, {seed}))), ElementsAre()) << own.id;
    }
}

TEST(Advice, AVariationLargerThanItsValueNamesBoth) {
    EXPECT_THAT(built(sapling({"1Length=0.1", "1LengthV=0.3"}))->advice,
                ElementsAre(AllOf(HasSubstr("1LengthV ("), HasSubstr("1Length ("))));
}

TEST(Advice, SettingAnotherGeneratorsParameterIsSaid) {
    const auto errors = [](const std::string& first, const std::string& second) {
        return treewright({"export", "lsystem_plant", "--set", first, "--set", second, "-o",
                           Scratch() / "no/t.json"})
            .err;
    };
    EXPECT_THAT(errors("Scale=3", "seed=2"), HasSubstr("weber_penn.scale (Scale) has no effect"));
    EXPECT_THAT(errors("Scale=3", "generator=weber_penn"), Not(HasSubstr("no effect")));
}

TEST(Advice, AnotherProgramsFileIsRefusedByThatProgramsName) {
    const Scratch folder;
    for (const auto& [name, text, program] : std::vector<std::array<const char*, 3>>{
             {"a.py", "{'levels': 2, 'branches': (0, 20, 0, 0)}", "Sapling"},
             {"b.json", R"({"seed": 1, "branch": {"levels": 2}, "leaves": {"count": 5}})",
              "EZ-Tree"},
             {"c.SPM", "", "SpeedTree"}}) {
        Warnings warnings;
        EXPECT_THAT(error_of(open_tree(folder.write(name, text), warnings)), HasSubstr(program));
    }
}

}  // namespace
}  // namespace tw::test
