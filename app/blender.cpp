#include "app/blender.h"

#include "app/platform/programs.h"
#include "app/platform/user_folders.h"
#include "core/base/embedded.h"
#include "core/base/limits.h"

namespace tw {

Result<Path> find_blender(const Path& setting) {
    Path found = find_program(setting.empty() ? "blender" : setting);
    if (!found.empty()) return found;
    if (!setting.empty()) return fail("cannot find Blender: {} is not a program", setting.string());
    return fail("cannot find Blender on the PATH. Install it, or name it as \"blender\" in {}",
                settings_file().string());
}

// Debian's Blender takes its library from the first Python on the PATH, which start_program()
// makes the one beside it.
Result<> open_in_blender(const Path& blender, std::span<const Path> meshes) {
    std::vector<std::string> arguments{
        "--python-expr", std::string(find_embedded(embedded_scripts(), "open_tree")), "--"};
    for (const Path& mesh : meshes.first(std::min(meshes.size(), kMostInBlender)))
        arguments.push_back(std::filesystem::absolute(mesh).string());
    return start_program(blender, arguments);
}

}  // namespace tw
