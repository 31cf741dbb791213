// Starts Blender with exported trees imported.
#pragma once

#include <span>

#include "core/io/files.h"

namespace tw {

// `setting` names the program, or is empty.
Result<Path> find_blender(const Path& setting);

// They stand side by side. Only the first kMostInBlender are opened.
Result<> open_in_blender(const Path& blender, std::span<const Path> meshes);

}  // namespace tw
