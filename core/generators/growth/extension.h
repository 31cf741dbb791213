// How a branch of a species lengthens, and how it forks when its leading shoot dies.
#pragma once

#include "core/generators/growth/species_tree.h"

namespace tw::growth {

// Adds a shoot to the branch of this index, if that is free to grow and finds room.
void extend(SpeciesTree& tree, std::uint32_t index);

}  // namespace tw::growth
