#include "app/platform/user_folders.h"

#include "app/platform/system.h"

namespace tw {

std::vector<Place> user_places() {
    std::error_code ignored;
    const Path working = std::filesystem::current_path(ignored);
    std::vector<Place> places{{"Working folder", working}};
    if (const Path home = home_folder(); !home.empty()) {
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
    return own_folders().settings / "settings.json";
}

Path presets_folder() {
    return own_folders().data / "presets";
}

Path recovery_folder() {
    return own_folders().state / "recovery";
}

Path links_folder() {
    return own_folders().state / "links";
}

Path shapes_folder() {
    return own_folders().data / "shapes";
}

Path cache_folder() {
    return own_folders().cache;
}

}  // namespace tw
