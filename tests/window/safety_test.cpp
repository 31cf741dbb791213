// What the real program does when it is killed, started again, or cannot draw.
#include "core/files/trees/preset.h"
#include "core/settings/settings.h"
#include "tests/support/desktop.h"
#include "tests/support/driver.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Window, OptionsThatChangeAFileCountAsUnsavedWork) {
    const Scratch home;
    const Desktop desktop;
    must(save_preset(sapling({"name=Ash"}), home / "ash.json"));
    std::vector<std::string> command = desktop.editor(home);
    command.insert(command.end(), {home / "ash.json", "--seed", "77"});
    const Process program(command);
    desktop.wait_for_title("^\\*Ash");
    const Path recovery = home / ".local/state/treewright/recovery";
    wait_for("the recovery copy", [&] { return !files_in(recovery, ".json").empty(); });
    EXPECT_EQ(must(load_preset(files_in(recovery, ".json").at(0))).seed, 77);
}

TEST(Window, WorkSurvivesAKill) {
    const Scratch home;
    const Desktop desktop;
    const Path recovery = home / ".local/state/treewright/recovery";
    {
        const Process program(desktop.editor(home));
        desktop.wait_for_title("^California Black Oak");
        desktop.point_at(Desktop::kSize / 2.F);
        desktop.xdotool({"key", "ctrl+r"});
        wait_for("the recovery copy", [&] { return !files_in(recovery, ".json").empty(); });
    }
    const Path copy = files_in(recovery, ".json").at(0);
    const int seed = must(load_preset(copy)).seed;
    EXPECT_NE(seed, preset("black_oak").seed);

    const Scratch twin_home;
    must(make_private_folder(twin_home / ".home/recovery"));
    twin_home.write(".home/recovery/copy.json", contents_of(copy));
    Driver twin(preset("black_oak"), twin_home, Desktop::kSize);
    Process program(desktop.editor(home));
    desktop.wait_for_title("^California Black Oak");
    wait_for("the restored tree", [&] {
        desktop.click(twin.place_of("recovery.restore"));
        return !desktop.xdotool({"search", "--name", "^\\*California"}).empty();
    });
    desktop.write_file("ctrl+s", home / "back.json");
    desktop.xdotool({"key", "ctrl+q"});
    EXPECT_EQ(program.wait().status, 0);
    EXPECT_EQ(must(load_preset(home / "back.json")).seed, seed);
    EXPECT_THAT(files_in(recovery, ".json"), testing::IsEmpty());
}

TEST(Window, OpensAtTheSizeThatItHadLast) {
    const Scratch home;
    const Desktop desktop;
    const auto on_window = [&](std::vector<std::string> command) {
        command.insert(command.begin(), {"search", "--name", "Treewright"});
        return desktop.xdotool(command);
    };
    Process first(desktop.editor(home));
    desktop.wait_for_title("^California Black Oak");
    on_window({"windowsize", "--sync", "1280", "720"});
    desktop.point_at(Desktop::kSize / 2.F);
    desktop.xdotool({"key", "ctrl+q"});
    EXPECT_EQ(first.wait().status, 0);

    const Process second(desktop.editor(home));
    desktop.wait_for_title("^California Black Oak");
    EXPECT_THAT(on_window({"getwindowgeometry"}), HasSubstr("1280x720"));
}

TEST(Window, WithoutOpenGl33ItSaysSo) {
    const Scratch home;
    const Desktop desktop;
    const Outcome outcome = Process(desktop.editor(home, {"MESA_GL_VERSION_OVERRIDE=2.1"})).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("needs OpenGL 3.3"));
}

}  // namespace
}  // namespace tw::test
