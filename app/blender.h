// Starts Blender with an exported tree imported.
#pragma once

#include "core/io/files.h"

namespace tw {

// `setting` names the program, or is empty.
Result<Path> find_blender(const Path& setting);

Result<> open_in_blender(const Path& blender, const Path& mesh);

}  // namespace tw
