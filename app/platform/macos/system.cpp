#include "app/platform/system.h"

#include <SDL.h>

namespace tw {

OwnFolders own_folders() {
    const Path support = home_folder() / "Library/Application Support/Treewright";
    return {support, support, support, home_folder() / "Library/Caches/Treewright"};
}

Path home_folder() {
    const char* value = std::getenv("HOME");
    return value == nullptr ? "" : value;
}

Path own_program() {
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetBasePath(), SDL_free);
    return Path(folder ? folder.get() : "") / "treewright";
}

std::vector<Path> usual_blenders() {
    const Path program = "Blender.app/Contents/MacOS/Blender";
    return {"/Applications" / program,
            home_folder() / "Library/Application Support/Steam/steamapps/common/Blender" / program};
}

const char* drivers_for_window() {
    return nullptr;
}

const char* drivers_for_no_window() {
    return nullptr;
}

}  // namespace tw
