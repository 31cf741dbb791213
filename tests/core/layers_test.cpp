// Dependencies run one way.
#include <sstream>

#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

using Names = std::vector<std::string>;

// Lists each line under `folder` that includes something starting with a forbidden name.
std::string forbidden_includes(const Path& folder, const Names& forbidden) {
    std::string found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
        if (!entry.is_regular_file()) continue;
        std::istringstream text(contents_of(entry.path()));
        for (std::string line; std::getline(text, line);) {
            for (const std::string& name : forbidden) {
                if (line.starts_with("#include") && line.substr(10).starts_with(name))
                    found += fmt::format("{}: {}\n", entry.path().string(), line);
            }
        }
    }
    return found;
}

// The first column of the manual's table of them.
Names core_folders_in_order() {
    const std::string page = contents_of(source_path("docs/architecture.md"));
    const std::size_t start = page.find('\n', page.find("| In `core` |"));
    Names folders;
    std::istringstream table(page.substr(start, page.find("\n\n", start) - start));
    for (std::string row; std::getline(table, row);) {
        if (row.starts_with("| `"))
            folders.push_back("core/" + row.substr(3, row.find('`', 3) - 3) + "/");
    }
    return folders;
}

TEST(Layers, EachSeesOnlyThoseBelowIt) {
    EXPECT_EQ(forbidden_includes("core", {"render/", "ui/", "app/", "glad", "imgui", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("render", {"ui/", "app/", "imgui", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("ui", {"render/", "app/", "glad", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("app/treelib", {"ui/", "imgui", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("app/editor", {"app/cli", "app/treelib"}), "");
    EXPECT_EQ(forbidden_includes("app/platform", {"app/cli", "app/editor", "app/treelib", "ui/"}),
              "");
    EXPECT_NE(forbidden_includes("app", {"render/"}), "");
}

TEST(Layers, EachFolderOfCoreSeesOnlyThoseListedBeforeIt) {
    const Names folders = core_folders_in_order();
    for (auto folder = folders.begin(); folder != folders.end(); ++folder)
        EXPECT_EQ(forbidden_includes(*folder, {folder + 1, folders.end()}), "");
    for (const auto& entry : std::filesystem::directory_iterator(source_path("core"))) {
        if (!entry.is_directory()) continue;
        EXPECT_THAT(folders, testing::Contains("core/" + entry.path().filename().string() + "/"));
    }
}

TEST(Layers, MeshingAndDrawingNeverKnowWhichGeneratorRan) {
    for (const char* folder : {"core/mesh", "core/geometry", "core/lod", "core/scene", "render"})
        EXPECT_EQ(forbidden_includes(folder, {"core/weber_penn", "core/growth", "core/lsystem"}),
                  "");
}

TEST(Layers, OnlyThePlatformFolderCallsTheOperatingSystem) {
    const Names system{"unistd.h", "sys/", "dlfcn.h", "fcntl.h", "spawn.h", "csignal", "windows.h"};
    for (const char* folder : {"core", "render", "ui", "app/cli", "app/editor", "app/treelib"})
        EXPECT_EQ(forbidden_includes(folder, system), "");
    EXPECT_NE(forbidden_includes("app/platform", system), "");
}

}  // namespace
}  // namespace tw::test
