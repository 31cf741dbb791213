// The real window under other keyboard layouts, and what it asks of the desktop.
#include "core/base/text.h"
#include "core/files/trees/preset.h"
#include "tests/support/desktop.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// X11's numbers for places on the keyboard, named as on a US one.
constexpr const char* kPlaceOfQ = "24";
constexpr const char* kPlaceOfR = "27";

TEST(Window, ShortcutsWorkOnARussianLayout) {
    const Scratch home;
    const Desktop desktop;
    desktop.run({"setxkbmap", "ru"});
    const Process program(desktop.editor(home));
    desktop.wait_for_title("^California Black Oak");
    desktop.point_at(Desktop::kSize / 2.F);
    desktop.xdotool({"key", fmt::format("37+{}", kPlaceOfR)});
    desktop.wait_for_title("^\\*California Black Oak");
}

TEST(Window, CtrlASelectsAFieldsTextOnAzerty) {
    const Scratch home;
    const Desktop desktop;
    desktop.run({"setxkbmap", "fr"});
    const Process program(desktop.editor(home));
    desktop.wait_for_title("^California Black Oak");
    desktop.point_at(Desktop::kSize / 2.F);
    desktop.xdotool({"key", "ctrl+s", "e", "r", fmt::format("37+{}", kPlaceOfQ), "t", "Return"});
    wait_for("the saved tree", [&] { return !files_in(home / "", ".json").empty(); });
    EXPECT_THAT(files_in(home / "", ".json"), ElementsAre(home / "t.json"));
}

TEST(Window, LeavesTheCompositorOn) {
    const Scratch home;
    const Desktop desktop;
    const Process program(desktop.editor(home));
    desktop.wait_for_title("^California Black Oak");
    const std::string window(trimmed(desktop.xdotool({"search", "--name", "^California"})));
    EXPECT_THAT(desktop.run({"xprop", "-id", window}),
                AllOf(HasSubstr("Treewright"), Not(HasSubstr("BYPASS_COMPOSITOR"))));
}

}  // namespace
}  // namespace tw::test
