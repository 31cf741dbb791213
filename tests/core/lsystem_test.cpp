// Grammars, their words and the turtle, against the book's examples and values worked by hand.
#include <rapidcheck.h>

#include "core/document/grammar/grammar.h"
#include "core/document/grammar/word.h"
#include "core/document/table/table.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

std::string word(const std::string& axiom, const std::string& rules, int iterations = 1,
                 int seed = 1) {
    const Result<lsystem::Derivation> derived =
        lsystem::derive_word({axiom, rules, "", iterations}, seed);
    return derived ? derived->word.text() : derived.error().message;
}

TreePtr drawn(const std::string& axiom, const Settings& settings = {}) {
    return built(with(with({}, {"generator=lsystem", "lsystem.angle=90", "lsystem.axiom=" + axiom,
                                "lsystem.iterations=0"}),
                      settings));
}

Vec3 end_of(const std::string& axiom, const Settings& settings = {}) {
    return glm::round(drawn(axiom, settings)->skeleton->nodes.back().position * 1000.F) / 1000.F;
}

TEST(Grammar, RewritesEverySymbolAtOnce) {
    EXPECT_EQ(word("X", "X -> D[+X][-X]DX\nD -> DD", 2),
              "DD[+D[+X][-X]DX][-D[+X][-X]DX]DDD[+X][-X]DX");
    EXPECT_EQ(word("b", "a -> ab\nb -> a", 5), "abaababa");
    EXPECT_EQ(word("+-A", "+ -> -\n- -> +\nA ->"), "-+");
    EXPECT_EQ(word("X", "'X' ->\"D[+X]\""), "D[+X]");
    EXPECT_EQ(word("A", "p1: A --> B # A remark -> C"), "B");
    EXPECT_EQ(word("A[B%C[D]E]F", ""), "A[B]F");
    EXPECT_EQ(word("A", "A -> B’ /* A remark */"), "B'");
}

TEST(Grammar, TakesParametersConditionsAndConstants) {
    EXPECT_EQ(word("A(4)", "A(x) : x > 1 -> F(x)A(x/2)", 5), "F(4)F(2)A(1)");
    const std::string book =
        "A(x,y) : y <= 3 → A(x∗2,x+y)\nA(x,y) : y > 3 → B(x)A(x/y,0)\nB(x) : x < 1 → C\nB(x) : x "
        ">= 1 → B(x−1)";
    EXPECT_EQ(word("B(2)A(4,4)", book, 4), "CB(1)A(8,7)");
    EXPECT_EQ(word("A(k)", "#define R 3 /* A ratio */\nk = R * 2\nq: -1\nA(x) : * -> F(x*q)"),
              "F(-6)");
    EXPECT_EQ(word("AA(1)A(1,2)", "A(x) -> B"), "ABA(1,2)");
    EXPECT_EQ(word("F(1+2*3,-2^2,2^3^2,7%4,8/2/2,1<2&&!0,1==2||0,max(sqrt(9),2),cos(0))", ""),
              "F(7,-4,512,3,2,1,0,3,1)");
}

TEST(Grammar, MatchesContextAcrossBrackets) {
    EXPECT_EQ(word("baaaa", "b < a -> b\nb -> a", 3), "aaaba");
    EXPECT_EQ(word("ABC[DE][SG[HI[JK]L]MNO]", "BC < S > G[H]M -> X"), "ABC[DE][XG[HI[JK]L]MNO]");
    EXPECT_EQ(word("b[+a]a[-a]a", "#ignore: +-\nb < a -> b"), "b[+b]b[-a]a");
    EXPECT_EQ(word("a[b]c[a]b", "a > c -> X\na > b -> Y"), "X[b]c[a]b");
    EXPECT_EQ(word("A(4)B(5)C(6)", "A(x) < B(y) > C(z) : x+y+z > 10 -> E((x+y)/2)F((y+z)/2)"),
              "A(4)E(4.5)F(5.5)C(6)");
    EXPECT_EQ(word("aba", "a -> x\nb < a > * -> y"), "xby");
}

TEST(Grammar, ChoosesByWeightAndBySeed) {
    const std::string rules = "A -> B : 3\nA -> C : 1\nA -> D : 0";
    const std::string chosen = word(std::string(4000, 'A'), rules);
    EXPECT_NEAR(std::ranges::count(chosen, 'B'), 3000, 100);
    EXPECT_NEAR(std::ranges::count(chosen, 'C'), 1000, 100);
    EXPECT_EQ(std::ranges::count(chosen, 'D'), 0);
    EXPECT_EQ(word(std::string(4000, 'A'), rules), chosen);
    EXPECT_NE(word(std::string(4000, 'A'), rules, 1, 2), chosen);
    // Neither a comment nor another rule rerolls the tree.
    EXPECT_EQ(word(std::string(4000, 'A'), "# A remark\nZ -> Z\n" + rules), chosen);
}

TEST(Grammar, AFaultGivesItsLineAndColumn) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"\nA -> F[+F", "line 2, column 7: this '[' is never closed"},
        {"A → F]", "line 1, column 6: this ']' has no '['"},
        {"A(x) -> F(y)", "column 11: 'y' is not a parameter"},
        {"A -> F(1", "column 9: ')' is missing"},
        {"A -> F(1+)", "column 10: a number or a name"},
        {"AB -> F", "exactly one symbol"},
        {"A = > F", "line 1"},
        {"hello", "neither a rule"},
        {"A -> F 0.33", "column 8: a number belongs"},
        {"A -> F(1) (0.33)", "as a weight"},
        {"X = F[+X]2", "it needs ->"},
        {"A -> F // bends (a little)", "a comment starts with #"},
        {"r = 0,5", "a point, not a comma"},
        {"A -> é", "column 6: a symbol must be"},
        {"A -> B\nA -> C", "line 2, column 1: line 1 always applies first"},
        {"A -> F(1/0)", "line 1 gives F an argument that is not a finite"},
        {"A -> F" + std::string(100000, '('), "nests deeper"},
    };
    for (const auto& [rules, cause] : cases) EXPECT_THAT(word("A", rules), HasSubstr(cause));
}

TEST(Grammar, ARunawayIsRefusedByNameOfItsLimit) {
    EXPECT_THAT(word("F", "F -> FF", 1000), HasSubstr("5,000,000 symbols"));
    EXPECT_THAT(word("A(0)", "A(n) : n < 20 -> A(n+1)A(n+1)", 1000),
                HasSubstr("steps of rewriting"));
}

TEST(Grammar, AnyWrittenWordReadsBackAsItself) {
    EXPECT_TRUE(rc::check([] {
        std::string text = "F";
        for (int left = *rc::gen::inRange(0, 30); left > 0; --left) {
            std::string module(1, *rc::gen::elementOf(std::string("FDfAb+-&^/\\|$!~RL")));
            if (*rc::gen::arbitrary<bool>())
                module += fmt::format("({},{})", static_cast<float>(*rc::gen::arbitrary<int>()) / 7,
                                      *rc::gen::inRange(0, 9));
            text = *rc::gen::arbitrary<bool>() ? text.append(module)
                                               : fmt::format("{}[{}]", module, text);
        }
        RC_ASSERT(word(text, "", 0) == text);
        RC_ASSERT(word("Z", "Z -> " + text) == text);
    }));
}

TEST(Grammar, ADamagedFileIsReadOrRefusedWithItsLine) {
    const std::string whole = contents_of(source_path("tests/fixtures/grammars/everything.lsys"));
    must(build_tree(must(grammar_file(whole))));
    EXPECT_TRUE(rc::check([&] {
        std::string text = whole;
        const auto place = *rc::gen::resize(
            100, rc::gen::inRange<std::size_t>(whole.find("iterations"), text.size()));
        text.replace(
            place, *rc::gen::inRange(0, 4),
            *rc::gen::scale(0.05, rc::gen::container<std::string>(rc::gen::elementOf(whole))));
        const Result<Document> read = grammar_file(text);
        if (!read) RC_ASSERT(error_of(read).starts_with("line "));
    }));
}

TEST(Grammar, AFileReadsTheSameHoweverItWasSaved) {
    const Document clean =
        must(grammar_file("axiom: X\niterations: 5\nangle: 22.5\nX -> D[+X]DX\nD -> DD\n"));
    EXPECT_EQ(clean.lsystem.rules, "X -> D[+X]DX\nD -> DD");
    for (const char* text :
         {"\xEF\xBB\xBF"
          "axiom: X\r\niterations: 5\r\nangle: 22.5\r\nX -> D[+X]DX\r\nD -> DD",
          "Axiom:X\r\rX -> D[+X]DX\rD -> DD\r  Iterations = 5 # Five\rangle :\t22.5  \r"})
        EXPECT_EQ(changed_stages(must(grammar_file(text)), clean), 0);
    EXPECT_THAT(error_of(grammar_file("axiom: F\nangel: 20")),
                AllOf(HasSubstr("line 2"), HasSubstr("'angle'")));
    EXPECT_THAT(error_of(grammar_file("axiom: F\n\nangle: 20\nF -> [")),
                HasSubstr("line 4, column 6"));
    EXPECT_THAT(error_of(grammar_file("angle: 20\naxiom: F]")), HasSubstr("line 2, column 9"));
    EXPECT_THAT(error_of(grammar_file("ω: F\n#define n 10")), HasSubstr("'iterations: 10'"));
    EXPECT_THAT(error_of(grammar_file("F -> FF")), HasSubstr("no axiom"));
}

TEST(Turtle, DrawsMovesAndTurns) {
    EXPECT_EQ(end_of("FD(2)XY"), Vec3(0, 3, 0));
    EXPECT_EQ(end_of("F+F"), Vec3(-1, 1, 0));
    EXPECT_EQ(end_of("F-(30)F(2)"), Vec3(1, 2.732F, 0));
    EXPECT_EQ(end_of("F&F"), Vec3(0, 1, -1));
    EXPECT_EQ(end_of("F^F"), Vec3(0, 1, 1));
    EXPECT_EQ(end_of("/+F"), Vec3(0, 0, 1));
    EXPECT_EQ(end_of("R+F"), end_of("/+F"));
    EXPECT_EQ(end_of("\\+F"), Vec3(0, 0, -1));
    EXPECT_EQ(end_of("L+F"), end_of("\\+F"));
    EXPECT_EQ(end_of("+f(3)|F"), Vec3(-2, 0, 0));
    EXPECT_EQ(end_of("+/(33)$^F"), Vec3(0, 1, 0));
    EXPECT_EQ(end_of("F%FF"), Vec3(0, 1, 0));
    EXPECT_EQ(end_of("DL+F", {"lsystem.letter_commands=off"}), Vec3(-1, 0, 0));
    EXPECT_EQ(drawn("FfF")->skeleton->stems.size(), 2);
}

TEST(Turtle, BranchesAndPlacesLeaves) {
    const TreePtr tree = drawn("F[+F~(2)]F", {"lsystem.scale=2"});
    const Skeleton& skeleton = *tree->skeleton;
    ASSERT_EQ(skeleton.stems.size(), 2);
    EXPECT_FLOAT_EQ(skeleton.stems[0].length, 4);
    EXPECT_FLOAT_EQ(skeleton.stems[1].attachment, 2);
    ASSERT_EQ(skeleton.leaves.size(), 1);
    EXPECT_FLOAT_EQ(skeleton.leaves[0].size, 1.2F);
    EXPECT_EQ(skeleton.leaves[0].anchor, make_anchor(1, 1));
    // With nothing straight on, the thicker fork carries the tube.
    EXPECT_FLOAT_EQ(drawn("F[+F][-FF]")->skeleton->stems[0].length, 3);
}

TEST(Turtle, BendsTowardsTheTropism) {
    EXPECT_NEAR(end_of("+FF", {"lsystem.elasticity=0.3"}).y, -std::sin(0.3F), 1e-3);
}

TEST(Turtle, TakesWidthsFromTheGrammarOrElseThePipeModel) {
    const TreePtr set = drawn("!(0.4)F!F");
    EXPECT_FLOAT_EQ(set->skeleton->nodes[1].radius, 0.2F);
    EXPECT_FLOAT_EQ(set->skeleton->nodes[2].radius, 0.14F);

    const TreePtr piped = drawn("F(0.01)[+F(0.01)F(9)][-F(0.01)F(9)]", {"lsystem.pipe_exponent=2"});
    const Buffer<Node>& nodes = piped->skeleton->nodes;
    EXPECT_NEAR(square(nodes[1].radius) / square(nodes[2].radius), 2, 0.01);
    EXPECT_LT(nodes[3].radius, 0.6F * nodes[2].radius);
}

}  // namespace
}  // namespace tw::test
