#include "app/platform/user_folders.h"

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
    return (given.is_absolute() ? given : path_in("HOME") / under_home) / "treewright";
}

}  // namespace

std::vector<Place> user_places() {
    std::error_code ignored;
    const Path working = std::filesystem::current_path(ignored);
    std::vector<Place> places{{"Working folder", working}};
    if (const Path home = path_in("HOME"); !home.empty()) {
        if (home == working) places.clear();
        places.push_back({"Home", home});
        for (const char* name : {"Desktop", "Documents", "Downloads", "Pictures"}) {
            if (std::filesystem::is_directory(home / name, ignored))
                places.push_back({name, home / name});
        }
    }
    if (std::filesystem::is_directory(presets_folder(), ignored))
        places.push_back({"Your presets", presets_folder()});
    places.push_back({"Computer", working.root_path()});
    return places;
}

Path settings_file() {
    return own_folder("XDG_CONFIG_HOME", ".config") / "settings.json";
}

Path presets_folder() {
    return own_folder("XDG_DATA_HOME", ".local/share") / "presets";
}

Path recovery_folder() {
    return own_folder("XDG_STATE_HOME", ".local/state") / "recovery";
}

Path links_folder() {
    return recovery_folder().replace_filename("links");
}

Path shapes_folder() {
    return presets_folder().replace_filename("shapes");
}

Path cache_folder() {
    return own_folder("XDG_CACHE_HOME", ".cache");
}

}  // namespace tw
