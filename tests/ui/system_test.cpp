// What the editor does differently on a system with file dialogs of its own, or a Command key.
#include <imgui.h>
#include "tests/support/driver.h"
#include "tests/support/trees.h"
#include "ui/widgets/labels.h"

namespace tw::test {
namespace {

class SystemDialogs : public testing::Test {
protected:
    SystemDialogs() {
        editor.work().services.file_dialog = [this](const FileRequest& request) {
            requests.push_back(request);
            return answer;
        };
    }

    Scratch folder;
    Driver editor{sapling({"seed=77"}), folder};
    std::vector<FileRequest> requests;
    Path answer;
};

TEST_F(SystemDialogs, SavingAsksOnceAndReplacesWhatWasAgreedTo) {
    editor.press("Ctrl+S");
    EXPECT_FALSE(editor.work().browser.is_open());
    answer = folder.write("old.json", "old");
    editor.press("Ctrl+S");
    ASSERT_EQ(requests.size(), 2);
    EXPECT_TRUE(requests[1].writing);
    EXPECT_EQ(requests[1].extensions.at(0), ".json");
    EXPECT_EQ(preset(answer.string()).seed, 77);
}

TEST_F(SystemDialogs, AnExportsOptionsComeFirstAndItsOtherFilesAreAskedAbout) {
    const std::string precious = folder.write("a_seed78.glb", "precious");
    editor.press("Ctrl+E");
    editor.click("export.variations");
    editor.enter("2");
    EXPECT_THAT(requests, testing::IsEmpty());
    answer = folder / "a.glb";
    editor.click("browser.accept");
    editor.settle();
    EXPECT_EQ(contents_of(precious), "precious");
    editor.click("browser.accept");
    editor.settle();
    EXPECT_EQ(requests.size(), 1);
    EXPECT_EQ(preset(precious).seed, 78);
}

TEST_F(SystemDialogs, ShortcutsAreLabelledForAMac) {
    EXPECT_EQ(ui::keys_as_labelled("Ctrl+Shift+Z"), "Ctrl+Shift+Z");
    ImGui::GetIO().ConfigMacOSXBehaviors = true;
    EXPECT_EQ(ui::keys_as_labelled("Ctrl+Shift+Z"), "Cmd+Shift+Z");
    EXPECT_EQ(ui::keys_as_labelled("F12"), "F12");
}

}  // namespace
}  // namespace tw::test
