// Says why a layer shows nothing, and what would cure that.
#pragma once

#include "core/tree/tree.h"

namespace tw {

struct Emptiness {
    std::string reason;
    std::string cure;  // As a button would say it. Empty if there is none.
    std::function<void(Document&)> apply;
};

// None if some of the layer, or of what it carries, is on the tree.
std::optional<Emptiness> why_empty(const Tree& tree, int layer);

}  // namespace tw
