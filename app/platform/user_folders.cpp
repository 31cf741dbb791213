#include "app/platform/user_folders.h"

#include <cstdlib>

namespace tw {

std::vector<ui::Place> user_places() {
    std::error_code ignored;
    const Path working = std::filesystem::current_path(ignored);
    std::vector<ui::Place> places{{"Working folder", working}};
    if (const char* home = std::getenv("HOME")) {
        places.push_back({"Home", home});
        for (const char* name : {"Desktop", "Documents", "Downloads", "Pictures"}) {
            if (std::filesystem::is_directory(Path(home) / name, ignored))
                places.push_back({name, Path(home) / name});
        }
    }
    places.push_back({"Computer", working.root_path()});
    return places;
}

}  // namespace tw
