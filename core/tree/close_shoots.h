// Finer meshes for the shoots, leaves and flowers that are near the eye.
#pragma once

#include "core/tree/tree.h"
#include "core/wood/focus.h"

namespace tw {

// Adds a layer's part, with its nearest copies moved to parts of their own.
void add_close_shoots(const Tree& tree, const Focus& focus, Part part, std::vector<Part>& parts);

}  // namespace tw
