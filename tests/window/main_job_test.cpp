// The program itself, in a real window under Xvfb, from first launch to Blender.

#include "core/export/export.h"
#include "core/files/trees/preset.h"
#include "tests/support/desktop.h"
#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// The share of the upper half that is leaf green, in sun or shade, and so neither sky nor meadow.
float leafiness(const Image& picture) {
    const auto upper = std::span(picture.cells).last(picture.cells.size() / 2);
    const auto green = std::ranges::count_if(upper, [](const Pixel& pixel) {
        return 4 * pixel.colour.g > 5 * pixel.colour.b && pixel.colour.g > pixel.colour.r;
    });
    return static_cast<float>(green) / static_cast<float>(upper.size());
}

TEST(Window, OpensTheOakSwitchesSpeciesDragsSavesAndExportsToBlender) {
    const Scratch folder;
    // A twin with no window says where the controls are.
    Driver twin(preset("black_oak"), folder, Desktop::kSize);
    const Desktop desktop;
    Process program(desktop.editor(folder));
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
    twin.settle();
    // Until the new tree is built, its height is only a guess from the old one's.
    desktop.write_file("F12", folder / "tupelo.png");
    EXPECT_EQ(preset(folder / "tupelo.png").name, "Black Tupelo");

    desktop.point_at(twin.place_of("essential:Height"));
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

    const TreePtr tree = built(saved, BuildGoal::materials);
    EXPECT_THAT(
        blender_report(folder / "mine.obj"),
        AllOf(testing::ContainsRegex(fmt::format("spans 0 to ({:.0f}|{:.0f}) m",
                                                 tree->skeleton->bounds.upper.y,
                                                 tree->geometry.bounds.upper.y)),
              HasSubstr(fmt::format("\n{} faces",
                                    must(measure_export(saved, {Format::obj})).triangles.at(0))),
              HasSubstr("black_tupelo_bark: metallic 0, maps Base Color, Normal"),
              HasSubstr("black_tupelo_leaves: metallic 0, maps Base Color, Alpha"),
              HasSubstr("\n0 missing images")));
}

}  // namespace
}  // namespace tw::test
