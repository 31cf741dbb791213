// Adds the stems that were drawn, and clothes them with the species' own branches.
#pragma once

#include "core/document/document.h"
#include "core/structure/environment/surfaces.h"
#include "core/structure/steps/graft.h"
#include "core/structure/steps/reshape.h"

namespace tw {

// The document's own, after the trunk and arms of any trellis that has wires. Each is followed by
// its twin, if it is mirrored.
std::vector<DrawnStem> drawn_stems_of(const Document& document);

// What is left of the species' own wood. With nothing else, its trunk stays.
void keep_own_wood(const Skeleton& in, OwnWood kept, Skeleton& out);

// Trunks and limbs. `tree` may be empty if the first is a trunk.
void add_drawn_stems(std::span<const DrawnStem> drawn, const Donor& species, int seed,
                     const Surfaces& set, Skeleton& tree);

void add_drawn_roots(std::span<const DrawnStem> drawn, const Surfaces& set, Skeleton& tree);

// The smooth line of its path, with no radii. If it was drawn on a surface, it is `clearance` off
// that.
Course course_of_path(const DrawnStem& drawn, const Surfaces& set, float clearance);

}  // namespace tw
