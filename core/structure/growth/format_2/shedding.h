// Sheds wood whose shoots gather too little light for their number, after Takenaka (1994).
#pragma once

#include "core/structure/growth/format_2/species_tree.h"

namespace tw::growth {

// Finds the light on each shoot, and sums the light and the shoots of all that it bears.
void survey(SpeciesTree& tree);
// By the latest survey.
void shed(SpeciesTree& tree);
// Notes in the plant's record when each living shoot became bare. That of the dead is noted
// already.
void record_bare_wood(SpeciesTree& tree);

}  // namespace tw::growth
