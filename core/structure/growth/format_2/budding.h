// How a species begins its branches: from the seed, from young shoots and from old wood.
#pragma once

#include "core/structure/growth/format_2/species_tree.h"

namespace tw::growth {

void germinate(SpeciesTree& tree);
// On the first so many of the living shoots.
void open_buds(SpeciesTree& tree, std::size_t living);

}  // namespace tw::growth
