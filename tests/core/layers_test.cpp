// Dependencies run one way.
#include <sstream>

#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// Lists each line under `folder` that includes something starting with a forbidden name.
std::string forbidden_includes(const Path& folder, const std::vector<std::string>& forbidden) {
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

TEST(Layers, EachSeesOnlyThoseBelowIt) {
    EXPECT_EQ(forbidden_includes("core", {"render/", "ui/", "app/", "glad", "imgui", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("render", {"ui/", "app/", "imgui", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("ui", {"render/", "app/", "glad", "SDL"}), "");
    EXPECT_EQ(forbidden_includes("app/treelib", {"ui/", "imgui", "SDL"}), "");
    EXPECT_NE(forbidden_includes("app", {"render/"}), "");
}

TEST(Layers, MeshingAndDrawingNeverKnowWhichGeneratorRan) {
    for (const char* folder : {"core/mesh", "core/geometry", "core/lod", "core/scene", "render"})
        EXPECT_EQ(forbidden_includes(folder, {"core/weber_penn", "core/growth", "core/lsystem"}),
                  "");
}

}  // namespace
}  // namespace tw::test
