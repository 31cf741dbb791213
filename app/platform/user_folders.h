// The folders that a person is likely to want, and those where the program keeps their things.
#pragma once

#include <vector>

#include "core/files/files.h"

namespace tw {

// The working folder comes first.
std::vector<Place> user_places();

// These need not exist yet.
Path settings_file();
Path cache_folder();
Path presets_folder();
Path recovery_folder();
Path links_folder();
Path shapes_folder();  // Meshes that were sent from Blender.

}  // namespace tw
