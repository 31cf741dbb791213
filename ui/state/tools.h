// The tool in use over the picture, and its settings. None of it is saved or undone.
#pragma once

#include "core/document/direction.h"

namespace tw::ui {

enum class Tool { pick, draw, brush, shapes, outline, plant };

struct Tools {
    Tool chosen = Tool::pick;
    Stroke brush;  // All but its path, eye and radius.
    float brush_pixels = 36;
    bool erases_outline = false;

    // Whether a plain drag is the tool's, and not the camera's.
    bool takes_drags() const {
        return chosen != Tool::pick && chosen != Tool::shapes && chosen != Tool::plant;
    }
};

}  // namespace tw::ui
