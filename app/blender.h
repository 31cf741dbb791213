// Starts Blender with trees in it, and gives it the add-on.
#pragma once

#include <span>

#include "core/files/files.h"

namespace tw {

// `setting` names the program, or is empty.
Result<Path> find_blender(const Path& setting);

// They stand side by side. Only the first kMostInBlender are opened.
Result<> open_in_blender(const Path& blender, std::span<const Path> meshes);

// With the tree of a link's recipe, as the add-on makes it, whether or not that is installed.
Result<> link_to_blender(const Path& blender, const Path& recipe, int lod);

// Blender 4.2 and later take it as an extension, and earlier ones as an add-on.
Result<> write_addon(const Path& zip);
// Also switches it on, and tells it where this program is. Waits until Blender has done so.
Result<> install_addon(const Path& blender);

}  // namespace tw
