// Stretches a tree to the box of its crown volume, and clips it to the volume itself.
#pragma once

#include "core/environment/environment.h"
#include "core/skeleton/skeleton.h"

namespace tw {

// Its trunk follows that of the outline, if there is one.
void stretch_to_crown(const Skeleton& in, const Environment& around, Skeleton& out);

// Stems end `inset` metres inside. Only drawn stems, and the wood that carries the crown, are left
// outside. Those before `first` are known to fit.
void clip_to_crown(const Skeleton& in, const Environment& around, float inset, std::size_t first,
                   Skeleton& out);

}  // namespace tw
