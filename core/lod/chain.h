// From a full tree to its lower levels of detail, whichever generator made it.
#pragma once

#include <optional>
#include <stop_token>

#include "core/tree/tree.h"

namespace tw {

struct ChainOptions {
    // The other LODs are left empty. With 0, they have their right counts but are not fit to draw.
    std::optional<int> only_lod;
    std::stop_token stop;
    bool measures = true;       // How well each LOD matches the full tree.
    bool is_for_crowd = false;  // It is never seen from close by, so its cards need half the side.
};

// The triangles allowed to LODs 1 and up, after the density is applied.
std::vector<std::size_t> budgets_of(const Document& document);
inline int billboard_lod(const Document& document) {
    return static_cast<int>(document.lod.budgets.size()) + 1;
}

// Of the cards of one of those LODs.
int atlas_side_of(const Document& document, int lod);

// `tree` is built up to BuildGoal::lighting. Null if it was stopped.
TreePtr with_chain(const Tree& tree, const ChainOptions& options = {});

// Bones thin out as the triangles do. There are at least two: the ground and a trunk.
Rig rig_of_lod(const Tree& tree, int lod);

// `tree` with the lower LODs of `donor`.
TreePtr with_chain_of(const Tree& tree, const Tree& donor);

}  // namespace tw
