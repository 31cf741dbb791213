// Gives a drawn stem the branches and leaves that the species' own stems of its size have.
#pragma once

#include "core/document/direction.h"
#include "core/structure/steps/graft.h"

namespace tw {

// `stem` is where `drawn` stands in `tree`.
void clothe(const DrawnStem& drawn, std::uint32_t stem, const Donor& species, int seed,
            Skeleton& tree);

}  // namespace tw
