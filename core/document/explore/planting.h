// Puts a plant on a ground, or sets it climbing.
#pragma once

#include "core/document/document.h"

namespace tw {

// The artist's mesh, with a guess at its unit and up axis.
inline SceneShape own_shape(ShapeRole role, std::string file) {
    return {.role = role,
            .mesh = std::move(file),
            .unit = MeshUnit::guessed,
            .finish = role == ShapeRole::ground ? Finish::stone : Finish::plain};
}

// A ground or a support takes the place of any ready-made one. A tree gains roots to grip its
// ground. A support makes any plant a climber, which keeps its bark and its layers.
Document with_shape(Document document, const SceneShape& shape);

}  // namespace tw
