// Files as people really save them, where they keep them, and under the settings of their country.
#include <stb_image_write.h>

#include <clocale>

#include "core/base/limits.h"
#include "core/base/params/values.h"
#include "core/document/grammar/word.h"
#include "core/document/table/table.h"
#include "core/export/export.h"
#include "core/files/images/codec.h"
#include "core/files/images/png_writer.h"
#include "core/files/meshes/leaf_model.h"
#include "core/files/trees/library.h"
#include "core/files/trees/preset.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

using namespace std::string_literals;

std::string sample(const char* name) {
    return contents_of(source_path("tests/fixtures") / name);
}

constexpr std::array kTreeSamples{"samples/ash.json", "samples/ash.xml",          "samples/ash.cfg",
                                  "format1.glb",      "grammars/everything.lsys", "format1.png"};

std::string opened_as_text(const std::string& path) {
    Warnings warnings;
    Document document = must(open_tree(path, warnings));
    EXPECT_THAT(warnings, ElementsAre());
    document.name.clear();
    return write_preset(document, {});
}

Result<Mesh> leaf_in_obj(std::string_view text) {
    const Scratch folder;
    Warnings warnings;
    const Result<LeafModel> model =
        load_leaf_model({.mesh = folder.write("leaf.obj", text)}, "leaf.mesh", warnings);
    return model ? Result<Mesh>(model->mesh) : model.error();
}

std::string leaf_as_bytes(std::string_view obj) {
    const Mesh mesh = must(leaf_in_obj(obj));
    return std::string(reinterpret_cast<const char*>(mesh.vertices.data()),
                       std::span(mesh.vertices).size_bytes())
        .append(reinterpret_cast<const char*>(mesh.index_bytes().data()),
                mesh.index_bytes().size());
}

TEST(Input, APathMayHaveSpacesAccentsAndCapitals) {
    const Scratch folder;
    for (const char* name : kTreeSamples) {
        std::string extension = extension_of(name);
        std::ranges::transform(extension, extension.begin(), ::toupper);
        EXPECT_EQ(opened_as_text(folder.write("Mes arbres 木/Chêne #1" + extension, sample(name))),
                  opened_as_text((source_path("tests/fixtures") / name).string()));
    }
}

// MinGW's C++ library has no other locale than C's.
#ifndef _WIN32
// A program that embeds the library may well have set one.
TEST(Input, ADecimalCommaLocaleChangesNoFile) {
    const Scratch folder;
    const auto everything = [&] {
        std::string all = leaf_as_bytes(sample("samples/dart.obj"));
        for (const char* name : kTreeSamples)
            all += opened_as_text(source_path("tests/fixtures") / name);
        for (const FormatInfo& info : all_formats()) {
            const Path path = folder / fmt::format("tree{}", info.extension);
            must(export_tree(sapling(), path, {.ascii = true}));
            all += contents_of(path);
        }
        return all;
    };
    const std::string plain = everything();
    ASSERT_EQ(Process({"localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de"}).wait().status, 0);
    setenv("LOCPATH", (folder / "").c_str(), 1);
    const std::locale usual = std::locale::global(std::locale("de"));
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    const std::string german = everything();
    std::locale::global(usual);
    unsetenv("LOCPATH");
    EXPECT_TRUE(german == plain);
}
#endif

TEST(Input, ALeafReadsTheSameHoweverItsObjIsLaidOut) {
    const std::string clean = leaf_as_bytes("v 0 0 0\nv 1.5 0 0\nv 0 2 0\nf 1 2 3\n");
    for (const char* text : {
             "\xEF\xBB\xBFv 0 0 0\r\nv 1.5 0 0\r\nv 0 2 0\r\nf 1 2 3",
             "v 0 0 0\rv 1.5 0 0\rv 0 2 0\rf 1 2 3\r",
             "# C:\\leaves\\\n  v\t0 0 0 # Stalk.\nv +15e-1 .0 0. \n\nv 0 2 0 1 0.5 0\nf 1 2 3\n",
             "mtllib gone.mtl\nv 0 0 \\\n0\nv 1.5 0 0\nv 0 2 0\nusemtl é\nf 1 \\\r\n 2 3\n",
             "v 0 0 0\nv 1.5 0 0\nv 0 2 0\nf 1 2 3 # The blade.\n",
         }) {
        EXPECT_TRUE(leaf_as_bytes(text) == clean) << text;
    }
}

TEST(Input, ALeafWithABadNumberIsRefusedByItsLine) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"v 0 0 0\nv 1,5 0 0\n", "line 2: '1,5' is not a number with a point"},
             {"v 0 0 0\nv 1 0 0\nvn abc 0 1\n", "line 3: 'abc'"},
             {"v 0 0 0\nv 1 0 0\nvt 1.#QNAN 0\n", "line 3: '1.#QNAN'"},
             {"v 0 0\n", "line 1: v has too few"},
             {"\xFF\xFEv\0 \0"s, "UTF-16"},
         }) {
        EXPECT_THAT(error_of(leaf_in_obj(text + "v 0 2 0\nf 1 2 3\n")), HasSubstr(cause));
    }
}

TEST(Input, GreyAndSixteenBitImagesReadLikePlainOnes) {
    for (const char* name : {"grey8", "grey16", "grey_alpha16", "rgb16", "palette", "interlaced"}) {
        const Image image =
            image_in(source_path(fmt::format("tests/fixtures/images/{}.png", name)));
        ASSERT_EQ(image.cells.size(), 4) << name;
        // The top row is last.
        EXPECT_THAT(image.cells, ElementsAre(Pixel{rgb(0xaaaaaa), 255}, Pixel{rgb(0xffffff), 255},
                                             Pixel{rgb(0x000000), 255}, Pixel{rgb(0x555555), 255}))
            << name;
    }
}

TEST(Input, APngIsReadOnlyAsFarAsItsPictureGoes) {
    Image tall(3, 200);
    tall.at(1, 199) = {rgb(0x123456), 78};
    std::string png = encode_png(tall);
    constexpr std::size_t kHeightByte = 23;
    png[kHeightByte] = 1;
    EXPECT_THAT(must(decode_image(png)).cells,
                ElementsAre(tall.at(0, 199), tall.at(1, 199), tall.at(2, 199)));
}

TEST(Input, APhotographIsTurnedAsItsCameraNoted) {
    const Scratch folder;
    Image stored(32, 16, {rgb(0), 255});
    for (int i = 0; i < 64; ++i) stored.at(i % 8, i / 8).colour = rgb(0xffffff);
    // stb's first row is the top, so the mark is at the top left.
    stbi_write_jpg((folder / "a.jpg").c_str(), 32, 16, 4, stored.cells.data(), 95);
    constexpr std::array<glm::ivec2, 8> kRightAndTop{
        {{0, 1}, {1, 1}, {1, 0}, {0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        std::string exif =
            "\xFF\xE1\0\x22"
            "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0"s;
        exif[exif.find('?')] = static_cast<char>(orientation);
        const Image shown = must(decode_image(contents_of(folder / "a.jpg").insert(2, exif)));
        const glm::ivec2 mark =
            kRightAndTop.at(orientation - 1) * glm::ivec2(shown.width - 1, shown.height - 1);
        EXPECT_EQ(shown.width, orientation <= 4 ? 32 : 16);
        EXPECT_GT(shown.at(mark.x, mark.y).colour.g, 200) << orientation;
    }
}

TEST(Input, ACommentInAGrammarIsNeverTakenForCommands) {
    const auto word_of = [](const std::string& text) {
        return must(lsystem::derive_word(must(grammar_file("iterations: 1\n" + text)).lsystem, 0))
            .word.text();
    };
    EXPECT_EQ(word_of("axiom: A\nA -> F /* fig #3 */"), "F");
    EXPECT_EQ(word_of("axiom: A /* Start */\nA -> F /* fig */ # 3"), "F");
    EXPECT_EQ(word_of("axiom: A\nA -> F # /* fig"), "F");
    EXPECT_EQ(word_of("axiom: A\nA -> F /* x */ [+A]"), "F[+A]");
    EXPECT_EQ(word_of("axiom: A /* One\nangle: 400 */\nA -> F /* fig\n3 */"), "F");
    EXPECT_EQ(word_of("/* One\ntwo */ axiom: F /* x */ F"), "FF");
    EXPECT_THAT(error_of(grammar_file("axiom: A\nA -> F /* fig")),
                AllOf(HasSubstr("line 2, column 8"), HasSubstr("never closed")));
}

TEST(Input, AGrammarsSettingIsReadWholeOrRefused) {
    const auto read = [](const std::string& line) { return grammar_file("axiom: F\n" + line); };
    EXPECT_THAT(error_of(read("angel = 30")), HasSubstr("nearest setting is 'angle'"));
    EXPECT_THAT(error_of(read("iteration = 6")), HasSubstr("nearest setting is 'iterations'"));
    EXPECT_TRUE(read("spare = 6"));
    EXPECT_EQ(leaf_in(must(read("leaf.colour: #112233 # Dark"))).colour, rgb(0x112233));
    EXPECT_THAT(error_of(read("leaf.colour: #11223344")), HasSubstr("#11223344"));
    EXPECT_THAT(error_of(read("generator: growth")), HasSubstr("another generator"));
}

TEST(Input, WhatReachesTooFarForAFloatIsRefused) {
    Document document =
        sapling({"Scale=500", "ZScale=20", "Levels=9", "Shape=cylindrical", "Leaves=0"});
    for (auto& level : document.weber_penn.levels) {
        level.length = 100;
        level.branches = 2;
    }
    EXPECT_THAT(error_of(build_tree(document)), HasSubstr("limit of 100 km"));
    EXPECT_THAT(error_of(leaf_in_obj("v 1e14 0 0\nv 1e14 1e-9 0\nv 1e14 0 1e-9\nf 1 2 3")),
                HasSubstr("from its origin"));
}

TEST(Input, BudgetsInAnyOrderReadBackFromTheirText) {
    const Param& param = param_at("lod.budgets");
    for (const std::vector<int>& budgets : {std::vector{100, 500}, {20000, 500, 100}})
        EXPECT_EQ(must(parse_value(param, format_value(param, budgets))), Value(budgets));
}

TEST(Input, TheManualStatesEveryLimit) {
    const std::string page = contents_of(source_path("docs/presets.md"));
    for (const std::size_t most :
         {kStemLimit.most, kNodeLimit.most, kLeafLimit.most, kBarkLimit.most, kFoliageLimit.most,
          kShootLimit.most, kLifeLimit.most, kSymbolLimit.most, kRewriteLimit.most,
          kMostGrammarLines, kMostArbaroEntries, kMostEdits, kMostLeafMeshTriangles})
        EXPECT_THAT(page, HasSubstr(" " + with_commas(most) + " "));
    for (const std::size_t bytes :
         {kMostPresetBytes, kMostImageBytes, kMostMeshBytes, kMostRecipeSearch})
        EXPECT_THAT(page, HasSubstr(fmt::format(" {} MiB", bytes >> 20U)));
}

}  // namespace
}  // namespace tw::test
