// Finds the stalk of a leaf from its outline, whichever way it lies.
#pragma once

#include <optional>

#include "core/base/image/mask.h"

namespace tw {

// All in the mask's cells.
struct LeafStalk {
    Vec2 end;
    Vec2 base;  // Where it meets the blade. A leaf with no stalk has both at its base.
    Vec2 up;    // From there towards the blade's middle.
    float width = 0;
    bool is_clear = false;  // It is long and thin, and no mere guess.
};

// With `side`, only the end of the leaf that points that way is searched. None for an empty mask.
std::optional<LeafStalk> find_stalk(const Mask& leaf, std::optional<Vec2> side = std::nullopt);

}  // namespace tw
