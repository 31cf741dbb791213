// The program itself, in a real window under Xvfb, from first launch to Blender.

#include "app/editor/run_editor.h"
#include "core/io/preset.h"
#include "tests/support/driver.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

class Desktop {
public:
    Desktop() {
        wait_for("Xvfb", [&] { return server_.out().ends_with('\n'); });
        display_ = fmt::format("DISPLAY=:{}", std::stoi(server_.out()));
    }

    const std::string& display() const { return display_; }

    std::string xdotool(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"env", display_, "xdotool"});
        return Process(arguments).wait().out;
    }
    void point_at(Vec2 place) const {
        xdotool({"mousemove", fmt::format("{:.0f}", place.x), fmt::format("{:.0f}", place.y)});
    }
    void click(Vec2 place) const {
        point_at(place);
        xdotool({"click", "1"});
    }
    void wait_for_title(const std::string& pattern) const {
        wait_for(pattern, [&] { return !xdotool({"search", "--name", pattern}).empty(); });
    }
    void write_file(const std::string& keys, const std::string& path) const {
        xdotool({"key", keys});
        xdotool({"type", path});
        xdotool({"key", "Return"});
        wait_for(path, [&] { return std::filesystem::exists(path); });
    }

private:
    Process server_{{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0",
                     fmt::format("{}x{}x24", kFirstWindowSize.x, kFirstWindowSize.y)}};
    std::string display_;
};

// The share of the upper half that is leaf green, and so neither sky nor meadow.
float leafiness(const Image& picture) {
    const auto upper = std::span(picture.cells).last(picture.cells.size() / 2);
    const auto green = std::ranges::count_if(upper, [](const Pixel& pixel) {
        return pixel.colour.g > pixel.colour.b + 15 && pixel.colour.g > pixel.colour.r;
    });
    return static_cast<float>(green) / static_cast<float>(upper.size());
}

TEST(Window, OpensTheOakSwitchesSpeciesDragsSavesAndExportsToBlender) {
    const Scratch folder;
    // A twin with no window says where the controls are.
    Driver twin(preset("black_oak"), folder, kFirstWindowSize);
    const Desktop desktop;
    Process program({"env", "-C", folder / "", desktop.display(), "HOME=" + folder / "",
                     "XDG_CONFIG_HOME=" + folder / "", TREEWRIGHT_PROGRAM});
    desktop.wait_for_title("^California Black Oak");
    desktop.point_at(twin.place_of("viewport"));
    desktop.write_file("F12", folder / "oak.png");
    EXPECT_GT(leafiness(image_in(folder / "oak.png")), 0.25F);
    EXPECT_EQ(preset(folder / "oak.png").name, "California Black Oak");

    for (const char* landmark : {"presets", "preset:black_tupelo"}) {
        desktop.click(twin.place_of(landmark));
        twin.click(landmark);
    }
    desktop.wait_for_title("^Black Tupelo");

    desktop.point_at(twin.place_of("weber_penn.scale"));
    desktop.xdotool({"mousedown", "1"});
    for (int step = 0; step < 4; ++step) desktop.xdotool({"mousemove_relative", "--", "-8", "0"});
    desktop.xdotool({"mouseup", "1"});
    desktop.wait_for_title("^\\*Black Tupelo");

    desktop.write_file("ctrl+s", folder / "mine.json");
    const Document saved = must(load_preset(folder / "mine.json"));
    EXPECT_LT(saved.weber_penn.scale, preset("black_tupelo").weber_penn.scale - 5);
    desktop.write_file("ctrl+e", folder / "mine.obj");
    desktop.xdotool({"key", "ctrl+q"});
    EXPECT_EQ(program.wait().status, 0);

    const TreePtr tree = built(saved);
    EXPECT_THAT(blender_report(folder / "mine.obj"),
                AllOf(testing::ContainsRegex(fmt::format("spans 0 to ({:.0f}|{:.0f}) m",
                                                         tree->skeleton->bounds.upper.y,
                                                         tree->geometry.bounds.upper.y)),
                      HasSubstr(fmt::format("\n{} faces", tree->geometry.lods[0].triangle_count())),
                      HasSubstr("black_tupelo_bark: metallic 0, maps Base Color, Normal"),
                      HasSubstr("black_tupelo_leaves: metallic 0, maps Base Color, Alpha"),
                      HasSubstr("\n0 missing images")));
}

}  // namespace
}  // namespace tw::test
