// Whole grammar files in the layouts of the book, cpfg, Houdini, Fractint and web tools.
#include "core/document/grammar/word.h"
#include "core/files/grammars/lsys.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

struct Published {
    LSystem system;
    std::string word;
    Warnings warnings;
};

Published published(std::string_view file) {
    Warnings warnings;
    const Document document = must(read_lsys(file, {}, warnings));
    return {document.lsystem, must(lsystem::derive_word(document.lsystem, 1)).word.text(),
            warnings};
}

TEST(PublishedGrammar, StatementsMayShareALine) {
    for (const char* file : {
             "n=2; delta=24\naxiom: X\nX -> F[+X]-X\nF -> FF",
             "n=2 δ=24°\nX\nX -> F[+X]-X\nF -> FF",
             "axiom: X, angle: 24, iterations: 2;\nX -> F[+X]-X\nF -> FF",
             "axiom = X; X -> F[+X]-X; F -> FF; n = 2; angle = 24",
             "Iterations: 2 Angle: 24 Axiom: X Rules: X=F[+X]-X; F=FF",
             "a = 20; b = 4 # Two constants\nangle: a+b\nn=2\naxiom: X\nX: F[+X]-X\nF: FF",
             "Generations 2\nAngle 24\nPremise X\nRule 1 X=F[+X]-X\nRule 2 F=FF",
             "axiom = 'X'\nrules = {'X': 'F[+X]-X', 'F': 'FF'}\nangle = 24\niterations = 2",
             ("{\n \"axiom\": \"X\",\n \"rules\": {\n  \"X\": \"F[+X]-X\",\n  \"F\": \"FF\"\n },\n "
              "\"angle\": 24,\n \"iterations\": 2\n}"),
             "Weed { ; A remark\n Angle 15\n Order 2\n Axiom ++++x\n x=f[+x]\n x=-x\n f=ff\n}",
             "angle factor: 15\nderivation length: 2\nAxiom --> X\nX --> F[+X]-X\nF --> FF",
             "Weed {angle 15 order 2 axiom X X=c4F[+X]-X F=FF}",
         }) {
        const Published read = published(file);
        EXPECT_EQ(read.word, "FF[+F[+X]-X]-F[+X]-X") << file;
        EXPECT_EQ(read.system.angle, 24) << file;
        EXPECT_THAT(read.warnings, ElementsAre()) << file;
    }
}

TEST(PublishedGrammar, EachUnknownSettingDrawsOneWarningWithItsLine) {
    const Published list = published("n=3; delta=24; girth=0.2\naxiom: X\nX -> F[-X]F[+X]X");
    EXPECT_EQ(list.system.iterations, 3);
    EXPECT_THAT(list.warnings,
                ElementsAre("line 1: 'girth' is not a setting here, and is ignored"));
    EXPECT_EQ(list.system.rules, "X -> F[-X]F[+X]X");

    const Published many = published(
        "Fractal plant\nn=1, angle=20\ndlength: 4\nColour: dark green\nStep length (px): 25\n"
        "line-width = 1.36\nT = (0,-1,0)\nstem: 3\naxiom: X\nX -> FX");
    EXPECT_EQ(many.word, "FX");
    EXPECT_THAT(many.warnings,
                ElementsAre(HasSubstr("line 1: 'Fractal plant'"), HasSubstr("line 3: 'dlength'"),
                            HasSubstr("line 4: 'Colour'"), HasSubstr("line 5: 'Step length (px)'"),
                            HasSubstr("line 6: 'line-width'"), HasSubstr("line 7: 'T'"),
                            HasSubstr("line 8: 'stem'")));

    const Published guessed = published("dlength: 2\naxiom: X\nX -> FX");
    EXPECT_EQ(guessed.word, "FFX");
    EXPECT_THAT(guessed.warnings, ElementsAre(HasSubstr("taken for lsystem.iterations")));
}

TEST(PublishedGrammar, CpfgSetsAWidthWithAHash) {
    EXPECT_EQ(published("n=1\naxiom: K\nK --> F[#(0.01)+F]#(0.5)F # A remark").word,
              "F[!(0.01)+F]!(0.5)F");
    EXPECT_EQ(published("axiom: #(0.1)F").word, "!(0.1)F");
    EXPECT_EQ(published("derivation length: 1\nAxiom: A\nA --> F#(2)F\n\t#(1)F").word,
              "F!(2)F!(1)F");
    const Published bare = published("n=1\naxiom: A\nA --> F[#+F]\nleaf.colour: #50a030");
    EXPECT_EQ(bare.word, "F[+F]");
    EXPECT_THAT(bare.warnings, ElementsAre(HasSubstr("a # with no number")));
    EXPECT_EQ(
        published("n=1\naxiom: A\nA --> I(2+ran(0))\nhomomorphism: no warnings\nI(x) --> F(x)")
            .word,
        "F(2)");
}

TEST(PublishedGrammar, HoudinisSymbolsKeepTheirMeaning) {
    const Published read = published(
        "Generations: 1\nStep Size Scale: 0.8\nThickness: 0.1\nThickness Scale: 0.6\n"
        "Variable b: 30\nPremise: FA\nRule 1: A=!\"[&(b)F~(0)J]");
    EXPECT_THAT(read.word, HasPattern(R"(^F!@\(0.8\)\[&\(30\)F\+\(-?0\)&\(-?0\)/\(-?0\)~\]$)"));
    EXPECT_EQ(read.system.width_decay, 0.6F);
    EXPECT_EQ(read.system.thickness, LSystem().thickness);
}

TEST(PublishedGrammar, FractintScalesStepsAndHasOtherLetters) {
    const Published read = published(
        "A {\nangle 4\norder 1\naxiom \\90X\nX=D@.5!G/30@IQ4R\n}\nB {\nangle 4\naxiom F\n}");
    EXPECT_EQ(read.word, "F@(0.5)/(180)f-(30)@(0.5)R");
    EXPECT_THAT(read.warnings, ElementsAre("only the first entry, A, is read"));
    const TreePtr tree = built(must(grammar_file("axiom: F[@(0.5)+F]@(0.25)F@(2)F")));
    EXPECT_FLOAT_EQ(tree->skeleton->bounds.upper.y, 1.75F);
    EXPECT_THAT(tree->advice, ElementsAre());
}

TEST(PublishedGrammar, BourkesAngleBracketsScaleTheStep) {
    EXPECT_EQ(published("axiom = F\nn = 1\nF -> >F<\nlength factor = 2").word, "@(2)F@(0.5)");
}

TEST(PublishedGrammar, AWebToolsColoursAreSymbols) {
    EXPECT_EQ(published("Iterations: 1\nAxiom: F\nF=C0F[C1-F]").word, "C0F[C1-F]");
    EXPECT_EQ(published("Iterations: 1\nAxiom: F\nRule1: F=C0FF").word, "C0FF");
}

TEST(PublishedGrammar, AnErrorNamesTheRealFaultWhereTheFileHasIt) {
    const auto fault = [](const char* file) { return error_of(grammar_file(file)); };
    EXPECT_THAT(fault("n=2; angle=20\naxiom: F; F -> F]"), HasSubstr("line 2, column 17"));
    EXPECT_THAT(fault("axiom: A\nratio = 0,5\nA -> F(ratio)"),
                AllOf(HasSubstr("line 2"), HasSubstr("a point, not a comma")));
    EXPECT_THAT(fault("axiom: A\nA -> F(range)"), Not(HasSubstr("random")));
    EXPECT_THAT(fault("axiom: F(r)\nr = 0.9*"), AllOf(HasSubstr("line 2"), Not(HasSubstr("->"))));
    EXPECT_THAT(fault("Start: {i = 0;}\nAxiom: F"), HasSubstr("line 1: cpfg's blocks of C"));
    EXPECT_THAT(fault("axiom: F\nAB = F[+F]"), HasSubstr("line 2"));
    EXPECT_THAT(fault("axiom: F\nleaf.colur: red"), HasSubstr("'leaf.colour'"));
}

}  // namespace
}  // namespace tw::test
