// What app/platform/windows does. tests/windows/run.sh runs it under Wine.
#include <windows.h>
#include <future>
#include "app/blender.h"
#include "app/platform/programs.h"
#include "app/platform/user_folders.h"
#include "core/files/file_set.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Windows, KeepsTheUsersThingsUnderAppData) {
    for (const Path& path : {settings_file(), presets_folder(), cache_folder(), links_folder()})
        EXPECT_THAT(path.string(), HasPattern(R"(\\AppData\\(Roaming|Local)\\Treewright\\)"));
}

TEST(Windows, APathHoldsAnyLetter) {
    EXPECT_EQ(Path("é 樹🌳").native(), L"é 樹🌳");
    EXPECT_EQ(Path("a\xE9!").native(), L"a\uFFFD!");
}

TEST(Windows, AnArgumentArrivesAsItWasGiven) {
    const Scratch folder;
    const std::string name = "a \"b\" \\\"c\\\\\" %PATH% & 樹\\";
    must(run_program(Path(TREEWRIGHT_PROGRAM).replace_extension(".com"),
                     {"export", "olive", "--set", "name=" + name, "-o", folder / "дуб 🌳.json"}));
    EXPECT_EQ(preset(folder / "дуб 🌳.json").name, name);
    EXPECT_FALSE(run_program(Path(TREEWRIGHT_PROGRAM).replace_extension(".com"), {"info", "none"}));
}

TEST(Windows, ASaveWaitsForAReaderOrLeavesTheOldFile) {
    const Scratch folder;
    const std::string path = folder.write("a.json", "old");
    std::ifstream reader(Path{path});
    EXPECT_THAT(error_of(write_file(path, "new")), HasSubstr("a.json"));
    EXPECT_EQ(contents_of(path), "old");
    EXPECT_THAT(folder.names(), ElementsAre("a.json"));
    std::future<Result<>> saving =
        std::async(std::launch::async, [&] { return write_file(path, "new"); });
    reader.close();
    must(saving.get());
    EXPECT_EQ(contents_of(path), "new");
}

TEST(Windows, FindsTheNewestInstalledBlenderOrElseSteams) {
    const Scratch steam;
    const std::string steams = steam.write("games é/steamapps/common/Blender/blender.exe", "");
    steam.write("steamapps/libraryfolders.vdf",
                fmt::format("\"1\"\n{{\n\t\"path\"\t\t\"{}\"\n}}",
                            Path(steam / "games é").generic_string()));
    const std::wstring named = Path(steam / "").native();
    RegSetKeyValueW(HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath", REG_SZ,
                    named.c_str(), 2 * (named.size() + 1));
    EXPECT_TRUE(is_same_file(must(find_blender("")), steams));
    RegDeleteKeyW(HKEY_CURRENT_USER, L"Software\\Valve\\Steam");

    const Path foundation = "C:\\Program Files\\Blender Foundation";
    ASSERT_TRUE(std::filesystem::create_directory(foundation));
    for (const char* version : {"Blender 4.2", "Blender 4.10", "Blender 3.6"}) {
        std::filesystem::create_directory(foundation / version);
        must(write_file(foundation / version / "blender.exe", ""));
    }
    EXPECT_EQ(must(find_blender("")), foundation / "Blender 4.10" / "blender.exe");
    std::filesystem::remove_all(foundation);
}

}  // namespace
}  // namespace tw::test
