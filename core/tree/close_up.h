// The full tree's wood again, as finely as one camera sees it. Only pictures use it.
#pragma once

#include <stop_token>

#include "core/tree/tree.h"
#include "core/wood/focus.h"

namespace tw {

// In place of the full tree's parts. Empty if the camera is too far off to tell, if the tree is to
// be shown as it is exported, or if it was stopped.
std::vector<Part> close_up_parts(const Tree& tree, const Focus& focus,
                                 const std::stop_token& stop = {});

// The tree itself if there are none.
TreePtr with_close_up(const TreePtr& tree, std::vector<Part> parts);

}  // namespace tw
