// Where the editor's window first goes on its screen.
#pragma once

#include "core/base/math.h"

namespace tw {

struct ScreenArea {
    glm::ivec2 corner;  // The top left.
    glm::ivec2 size;
};

struct WindowPlace {
    ScreenArea inside;  // Without its frame. A maximised window is restored to this.
    bool is_maximised;
};

// `room` is the screen without its taskbar. `before` is how far the frame reaches to the left and
// above, and `after` to the right and below.
inline WindowPlace place_window(glm::ivec2 wanted, ScreenArea room, glm::ivec2 before,
                                glm::ivec2 after) {
    const glm::ivec2 most = room.size - before - after;
    const glm::ivec2 size = glm::min(wanted, most);
    return {{room.corner + before + (most - size) / 2, size}, size != wanted};
}

}  // namespace tw
