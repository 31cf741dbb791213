// Where new buds come from: a seed, a new node, a shoot that has died, old wood and a cut.
#pragma once

#include "core/structure/vigour/stand.h"

namespace tw::vigour {

using NewBuds = std::vector<Bud>;

void germinate(Stand& stand, std::uint8_t trunk);

// For the node that `apex` has just made. A stronger shoot, up to 1, has more.
void add_side_buds(const Stand& stand, Bud& apex, float strength, NewBuds& out);

// Most never open, so this is left until one does. False if it would be too close to its parent.
bool aim_side_bud(const Stand& stand, Bud& bud);

// In flushes, for a bud that has just opened.
float lifetime_of(const Stand& stand, const Bud& bud);
// If its time is up, it turns aside or forks.
void replace_if_spent(const Stand& stand, Bud& apex, NewBuds& out);

// The stand must have been weighed.
void wake_old_wood(Stand& stand);

// `lost` is the length that was cut from beyond the node.
void add_regrowth(Stand& stand, std::uint32_t node, float lost);

}  // namespace tw::vigour
