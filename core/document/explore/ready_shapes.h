// The shapes that the editor offers to add to a tree.
#pragma once

#include "core/document/document.h"

namespace tw {

struct ReadyShape {
    std::string_view name;
    SceneShape shape;
};

// Sized and placed to suit a tree with these bounds.
std::vector<ReadyShape> ready_shapes(const Document& document, const Box& tree);

// Such as "Crown: box".
std::string name_of(const SceneShape& shape);

}  // namespace tw
