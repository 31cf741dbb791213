// What pictures show beside a tree: its set and its companions.
#pragma once

#include "core/scene/composition.h"

namespace tw {

inline bool is_drawn(const Body& body) {
    return body.shape().shown && body.shape().can_be_seen() && body.looks() != nullptr;
}

// Of its `index`th companion, from the tree's foot.
Transform place_of_companion(const Tree& tree, std::size_t index);

// Adds those of its first tree.
Composition with_companions(Composition composition);

// The tree, its companions, and as much of what it touches as shows how it does.
Box bounds_to_frame(const Tree& tree);

}  // namespace tw
