// Makes the foliage of a clipped tree even over its crown volume.
#pragma once

#include "core/document/document.h"
#include "core/structure/environment/environment.h"
#include "core/structure/steps/graft.h"

namespace tw {

// Thins it where it is crowded, and grows new limbs with the species' own twigs where it is bare.
void fill_crown(const Skeleton& in, const Document& document, const Environment& around,
                const Donor& species, Skeleton& out);

// How far within the crown's surface wood ends, to leave room for its foliage.
float crown_inset(const Document& document, const Environment& around, const Skeleton& species);

}  // namespace tw
