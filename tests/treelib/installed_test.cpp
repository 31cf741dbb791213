// What `cmake --install` leaves, with the library's examples built against that.
#include <regex>
#include <sstream>

#include "core/base/text.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

std::string output_of(const std::vector<std::string>& command) {
    const Outcome outcome = Process(command).wait();
    if (outcome.status != 0)
        throw std::runtime_error(command[0] + ": " + outcome.out + outcome.err);
    return outcome.out;
}

class Installed : public testing::Test {
protected:
    void SetUp() override {
        output_of({"cmake", "--install", TREEWRIGHT_BUILD, "--prefix", folder / "usr"});
    }

    Scratch folder;
    const std::string library = folder / "usr/lib/libtreewright.so";
};

TEST_F(Installed, TheProgramHasItsPlaceOnTheDesktop) {
    EXPECT_THAT(output_of({"env", "-C", "/", folder / "usr/bin/treewright", "presets"}),
                HasSubstr("black_oak"));
    const Path share = folder / "usr/share";
    const std::string id = "org.treewright.Treewright";
    EXPECT_EQ(output_of({"desktop-file-validate", share / "applications" / (id + ".desktop")}), "");
    EXPECT_EQ(image_in(share / "icons/hicolor/128x128/apps" / (id + ".png")).width, 128);
    const std::string version = treewright({"--version"}).out;
    EXPECT_THAT(
        contents_of(share / "metainfo" / (id + ".metainfo.xml")),
        HasSubstr(fmt::format("version=\"{}\"", trimmed(version.substr(version.find(' '))))));
    EXPECT_THAT(output_of({"zcat", share / "man/man1/treewright.1.gz"}), HasSubstr(".SS export"));
    EXPECT_THAT(contents_of(share / "doc/treewright/third-party/fonts-inter.txt"),
                HasSubstr("OFL"));
}

TEST_F(Installed, TheLibraryExportsOnlyItsInterfaceAndNeedsNoWindow) {
    const std::string header = contents_of(folder / "usr/include/treewright.h");
    std::istringstream symbols(
        output_of({"nm", "-D", "--defined-only", "--just-symbols", library}));
    int count = 0;
    for (std::string symbol; symbols >> symbol; ++count) {
        if (symbol.starts_with("TREEWRIGHT_")) continue;
        EXPECT_THAT(header, HasSubstr(" " + symbol.substr(0, symbol.find('@')) + "("));
    }
    EXPECT_GT(count, 40);
    EXPECT_THAT(
        output_of({"readelf", "-d", library}),
        AllOf(HasSubstr("[libtreewright.so.1]"), Not(HasSubstr("SDL")), Not(HasSubstr("libGL."))));
}

TEST_F(Installed, PlainCBuildsThroughPkgConfig) {
    std::vector<std::string> command{"cc", "-std=c99",      "-pedantic-errors",
                                     "-o", folder / "mesh", source_path("docs/examples/mesh.c")};
    std::istringstream flags(output_of({"env", "PKG_CONFIG_PATH=" + folder / "usr/lib/pkgconfig",
                                        "pkg-config", "--cflags", "--libs", "treewright"}));
    for (std::string flag; flags >> flag;) command.push_back(flag);
    output_of(command);
    const std::string obj =
        output_of({"env", "LD_LIBRARY_PATH=" + folder / "usr/lib", folder / "mesh", "dead_tree"});
    EXPECT_EQ(std::ranges::count(obj, 'f'),
              built(preset("dead_tree"))->geometry.lods[0].triangle_count());
}

// The fixtures are the headers of the first release.
TEST(FirstRelease, ItsProgramsRunOnTodaysLibrary) {
    const Scratch folder;
    const std::string library = TREEWRIGHT_BUILD;
    const std::string headers = source_path("tests/fixtures/release1");
    const std::string header = contents_of(headers + "/treewright.h");
    const std::regex function(R"(\n\w[^\n(]* (\w+)\()");
    std::vector<std::string> command{"cc",
                                     "-I" + headers,
                                     "-o" + folder / "mesh",
                                     source_path("docs/examples/mesh.c"),
                                     "-L" + library,
                                     "-Wl,-rpath," + library,
                                     "-ltreewright"};
    const std::string today = contents_of(source_path("app/treelib/include/treewright.h"));
    int count = 0;
    for (std::sregex_iterator found(header.begin(), header.end(), function), end; found != end;
         ++found, ++count) {
        const auto start = static_cast<std::size_t>(found->position());
        EXPECT_THAT(today, HasSubstr(header.substr(start, header.find(';', start) - start)));
    }
    EXPECT_GT(count, 40);
    output_of(command);
    EXPECT_EQ(std::ranges::count(output_of({folder / "mesh", "dead_tree"}), 'f'),
              built(preset("dead_tree"))->geometry.lods[0].triangle_count());
}

TEST_F(Installed, TheForestBuildsThroughCMakeAndDraws) {
    output_of({"cmake", "-S", source_path("docs/examples"), "-B", folder / "build", "-G", "Ninja",
               "-DCMAKE_PREFIX_PATH=" + folder / "usr"});
    output_of({"cmake", "--build", folder / "build"});
    output_of({"xvfb-run", "-a", "-s", "-screen 0 1280x720x24", folder / "build/forest",
               folder / "forest.bmp"});
    const Image picture = image_in(folder / "forest.bmp");
    const auto sky = std::span(picture.cells).last(picture.cells.size() / 2);
    EXPECT_GT(std::ranges::count_if(
                  sky, [](const Pixel& pixel) { return pixel.colour.g > pixel.colour.b; }),
              sky.size() / 10);
}

}  // namespace
}  // namespace tw::test
