// Where things are on this system. Each system's folder has a system.cpp that says.
#pragma once

#include <vector>

#include "core/files/files.h"

namespace tw {

// The program's own, for the user's things. They need not exist yet.
struct OwnFolders {
    Path settings;
    Path data;
    Path state;
    Path cache;
};

OwnFolders own_folders();
Path home_folder();
Path own_program();

// Where Blender's installers put its program, with the likeliest first. None need exist.
std::vector<Path> usual_blenders();

// SDL's names for video drivers, in order of preference. Null leaves the choice to SDL.
const char* drivers_for_window();
const char* drivers_for_no_window();

}  // namespace tw
