// How a branch of a species lengthens, and how it forks when its leading shoot dies.
#pragma once

#include "core/structure/growth/format_2/species_tree.h"

namespace tw::growth {

// Adds a shoot to each branch that is free to grow and finds room.
void extend_branches(SpeciesTree& tree);

}  // namespace tw::growth
