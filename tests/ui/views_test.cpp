// Menus, views and help, through real ImGui frames and input.
#include "tests/support/driver.h"
#include "tests/support/trees.h"
#include "ui/commands/commands.h"

namespace tw::test {
namespace {

class Views : public testing::Test {
protected:
    Scratch folder;
    Driver editor{sapling(), folder, {1280, 720}};

    // On the screen, of a metre from `from`.
    Vec2 step_along(Vec3 axis, Vec3 from = Vec3(0)) {
        const Screen screen = editor.screen();
        return screen.place_of(from + axis).value_or(Vec2(0)) -
               screen.place_of(from).value_or(Vec2(0));
    }
};

TEST_F(Views, EveryCommandIsInAMenuAndHasKeysOfItsOwn) {
    const ui::Commands commands(ui::make_commands(editor.work()));
    std::set<std::string_view> listed;
    for (const char* menu : {"menu:File", "menu:Edit", "menu:View", "menu:Help"}) {
        editor.click(menu);
        for (const ui::Command& command : commands.all()) {
            if (editor.shows(fmt::format("item:{}", command.name))) listed.insert(command.name);
        }
        editor.click_at({1270, 600});
    }
    EXPECT_EQ(listed.size(), commands.all().size());
    for (const ui::Command& command : commands.all())
        EXPECT_TRUE(command.keys.empty() || commands.for_keys(command.keys) == &command);
}

TEST_F(Views, FrontSideAndTopLookAlongTheAxesAndOrthographicHasNoPerspective) {
    editor.click("menu:View");
    editor.click("item:orthographic");
    for (const auto& [key, axis] :
         {std::pair{"1", Vec3(0, 0, 1)}, {"3", Vec3(1, 0, 0)}, {"7", Vec3(0, 1, 0)}}) {
        editor.press(key);
        EXPECT_LT(glm::length(step_along(axis)), 0.5F) << key;
    }
    EXPECT_NEAR(step_along({1, 0, 0}).x, step_along({1, 0, 0}, 4.F * kUp).x, 0.01F);
    editor.press("5");
    EXPECT_LT(step_along({1, 0, 0}).x, 0.9F * step_along({1, 0, 0}, 4.F * kUp).x);
}

TEST(Framing, LeavesTheCrownBelowTheTools) {
    for (const char* id : {"grown_oak", "umbrella_acacia", "lombardy_poplar"}) {
        const Scratch folder;
        Driver editor{preset(id), folder, {1280, 720}};
        editor.press("F");
        const Screen screen = editor.screen();
        float top = kHuge;
        for (const Node& node : editor.work().live.tree()->skeleton->nodes)
            top = std::min(top, screen.place_of(node.position).value_or(Vec2(0)).y);
        const float tools = editor.area_of("frame").upper.y;
        EXPECT_GT(top, tools) << id;
        EXPECT_LT(top, tools + 100) << id;
    }
}

TEST_F(Views, TheTurntableTurnsUntilItIsStopped) {
    const Camera& camera = editor.work().view.camera;
    editor.click("turntable");
    editor.frames(10);
    editor.press("T");
    const float azimuth = camera.azimuth;
    EXPECT_GT(azimuth, Camera{}.azimuth + 20);
    editor.frames(10);
    EXPECT_EQ(camera.azimuth, azimuth);
}

TEST_F(Views, EverySheetFitsTheSmallestScreen) {
    for (const auto& [keys, last] : {std::pair{"F1", "help"},
                                     {"Ctrl+D", "variation:11"},
                                     {"Ctrl+E", "browser.accept"},
                                     {"Ctrl+G", "gallery.search"}}) {
        editor.press(keys);
        const ui::Rect area = editor.area_of(last);
        EXPECT_TRUE(area.lower.y > 0 && area.upper.x < 1280 && area.upper.y < 720) << keys;
        editor.press("Escape");
        EXPECT_FALSE(editor.shows(last)) << keys;
    }
    EXPECT_LE(editor.area_of("page:View").upper.y, 720);
}

}  // namespace
}  // namespace tw::test
