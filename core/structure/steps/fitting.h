// Stretches a tree to the box of its crown volume, and clips it to the volume itself.
#pragma once

#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

// Its trunk follows that of the outline, if there is one.
void stretch_to_crown(const Skeleton& in, const Environment& around, Skeleton& out);

// Marks the stems that are not kept to the crown: all, if it is only pads, and otherwise those on a
// drawn limb that reaches well out of it.
void set_stems_free(const Environment& around, Skeleton& tree);

// Stems end `inset` metres inside. Only drawn and free stems, and the wood that carries the crown,
// are left outside. Those before `first` are known to fit.
void clip_to_crown(const Skeleton& in, const Environment& around, float inset, std::size_t first,
                   Skeleton& out);

}  // namespace tw
