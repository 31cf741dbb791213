// Adds the stems that were drawn, and clothes them with the species' own branches.
#pragma once

#include "core/document/document.h"
#include "core/structure/steps/graft.h"

namespace tw {

// The document's own, after the trunk and arms of any trellis that has wires.
std::vector<DrawnStem> drawn_stems_of(const Document& document);

// What is left of the species' own wood. With nothing else, its trunk stays.
void keep_own_wood(const Skeleton& in, OwnWood kept, Skeleton& out);

// Trunks and limbs. `tree` may be empty if the first is a trunk.
void add_drawn_stems(std::span<const DrawnStem> drawn, const Donor& species, int seed,
                     Skeleton& tree);

void add_drawn_roots(std::span<const DrawnStem> drawn, Skeleton& tree);

}  // namespace tw
