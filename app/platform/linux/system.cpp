#include "app/platform/system.h"

#include <cstdlib>

namespace tw {
namespace {

Path path_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value == nullptr ? "" : value;
}

// The XDG specification says to ignore a relative path.
Path own_folder(const char* variable, const char* under_home) {
    const Path given = path_in(variable);
    return (given.is_absolute() ? given : home_folder() / under_home) / "treewright";
}

}  // namespace

OwnFolders own_folders() {
    return {own_folder("XDG_CONFIG_HOME", ".config"), own_folder("XDG_DATA_HOME", ".local/share"),
            own_folder("XDG_STATE_HOME", ".local/state"), own_folder("XDG_CACHE_HOME", ".cache")};
}

Path home_folder() {
    return path_in("HOME");
}

Path own_program() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::vector<Path> usual_blenders() {
    return {home_folder() / ".steam/steam/steamapps/common/Blender/blender"};
}

// SDL would choose X11, whose windows a scaled Wayland desktop blurs.
const char* drivers_for_window() {
    const bool prefers_wayland =
        !path_in("WAYLAND_DISPLAY").empty() && path_in("SDL_VIDEODRIVER").empty();
    return prefers_wayland ? "wayland,x11" : nullptr;
}

const char* drivers_for_no_window() {
    return "offscreen";
}

}  // namespace tw
