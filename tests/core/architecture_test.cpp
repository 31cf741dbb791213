// Dependencies run one way.
#include <map>
#include <set>
#include <sstream>

#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

using Names = std::vector<std::string>;

// The text of each source under `folder`, by its path within the project.
std::map<std::string, std::string> sources_in(const Path& folder) {
    std::map<std::string, std::string> sources;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
        if (entry.is_regular_file())
            sources[(folder / entry.path().lexically_relative(source_path(folder)))
                        .generic_string()] = contents_of(entry.path());
    }
    return sources;
}

Names includes_in(const std::string& source) {
    Names included;
    std::istringstream text(source);
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("#include"))
            included.push_back(line.substr(10, line.find_first_of("\">", 10) - 10));
    }
    return included;
}

// Lists each include under `folder` that starts with a forbidden name.
std::string forbidden_includes(const Path& folder, const Names& forbidden) {
    std::string found;
    for (const auto& [file, source] : sources_in(folder)) {
        for (const std::string& included : includes_in(source)) {
            if (std::ranges::any_of(forbidden,
                                    [&](const auto& name) { return included.starts_with(name); }))
                found += fmt::format("{}: {}\n", file, included);
        }
    }
    return found;
}

std::map<std::string, std::string> product_sources() {
    std::map<std::string, std::string> sources;
    for (const char* folder : {"core", "render", "ui", "app"}) sources.merge(sources_in(folder));
    return sources;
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

TEST(Architecture, EachSeesOnlyThoseBelowIt) {
    EXPECT_EQ(forbidden_includes("core", {"render/", "ui/", "app/", "glad", "imgui", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("render", {"ui/", "app/", "imgui", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("ui", {"render/", "app/", "glad", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("app/treelib", {"ui/", "imgui", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("app/editor", {"app/cli", "app/treelib"}), "");
    EXPECT_EQ(forbidden_includes("app/platform", {"app/cli", "app/editor", "app/treelib", "ui/"}),
              "");
    EXPECT_NE(forbidden_includes("app", {"render/"}), "");
}

TEST(Architecture, EachFolderOfCoreSeesOnlyThoseListedBeforeIt) {
    const Names folders = core_folders_in_order();
    for (auto folder = folders.begin(); folder != folders.end(); ++folder)
        EXPECT_EQ(forbidden_includes(*folder, {folder + 1, folders.end()}), "");
    for (const auto& entry : std::filesystem::directory_iterator(source_path("core"))) {
        if (!entry.is_directory()) continue;
        EXPECT_THAT(folders, testing::Contains("core/" + entry.path().filename().string() + "/"));
    }
}

TEST(Architecture, MeshingAndDrawingNeverKnowWhichGeneratorRan) {
    for (const char* folder : {"core/wood", "core/lod", "core/scene", "render"})
        EXPECT_EQ(
            forbidden_includes(folder, {"core/document/generators", "core/structure/generators.h",
                                        "core/structure/growth", "core/structure/lsystem",
                                        "core/structure/weber_penn"}),
            "");
}

TEST(Architecture, NoStageReadsAFile) {
    for (const char* folder :
         {"core/structure", "core/wood", "core/foliage", "core/tree", "core/lod", "core/scene"}) {
        for (const auto& [file, source] : sources_in(folder)) {
            for (const std::string& included : includes_in(source))
                EXPECT_TRUE(included == "core/files/assets.h" ||
                            !(included.starts_with("core/files/") || included == "fstream"))
                    << file;
        }
    }
    EXPECT_LE(core_folders_in_order().size(), 12);
}

TEST(Architecture, AtMostFiveFilesAskWhichGeneratorRan) {
    Names asking;
    for (const auto& [file, source] : product_sources()) {
        if (source.find("Generator::") != std::string::npos) asking.push_back(file);
    }
    EXPECT_THAT(asking, testing::SizeIs(AllOf(testing::Gt(0), testing::Le(5))));
}

TEST(Architecture, WritersSeeTheExportSceneAndNoTree) {
    for (const char* folder : {"core/export/writers", "core/export/gltf"})
        EXPECT_EQ(forbidden_includes(folder, {"core/tree", "core/pipeline"}), "");
}

TEST(Architecture, TheRendererNeedsOnlyQuesasUploadsOfTheAdapter) {
    for (const char* folder : {"render/passes", "render/gl", "app/editor", "app/cli"})
        EXPECT_EQ(forbidden_includes(folder, {"render/adapter"}), "");
}

TEST(Architecture, APanelIsHandedOnlyThePiecesItNeeds) {
    for (const char* folder : {"ui/panels", "ui/widgets", "ui/state"})
        EXPECT_EQ(forbidden_includes(folder, {"ui/workspace.h", "ui/editor.h"}), "");
}

TEST(Architecture, NoTwoModulesDependOnEachOther) {
    // A module is a header and its source. Those that need none that is left are taken away.
    const auto module_of = [](const std::string& file) { return file.substr(0, file.rfind('.')); };
    std::map<std::string, std::set<std::string>> needs;
    for (const auto& [file, source] : product_sources()) {
        for (const std::string& included : includes_in(source))
            needs[module_of(file)].insert(module_of(included));
        needs[module_of(file)].erase(module_of(file));
    }
    const auto is_free = [&](const auto& module) {
        return std::ranges::none_of(module.second,
                                    [&](const auto& other) { return needs.contains(other); });
    };
    while (std::erase_if(needs, is_free) > 0) {
    }
    EXPECT_THAT(needs, testing::IsEmpty());
}

TEST(Architecture, OnlyThePlatformFolderCallsTheOperatingSystem) {
    const Names system{"unistd.h", "sys/", "dlfcn.h", "fcntl.h", "spawn.h", "csignal", "windows.h"};
    for (const char* folder : {"core", "render", "ui", "app/cli", "app/editor", "app/treelib"})
        EXPECT_EQ(forbidden_includes(folder, system), "");
    EXPECT_NE(forbidden_includes("app/platform", system), "");
}

}  // namespace
}  // namespace tw::test
