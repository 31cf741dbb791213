// Gathers a crown's twigs into rounded masses, as limbs that shade one another come to stand apart.
#pragma once

#include "core/document/wood.h"
#include "core/structure/skeleton.h"

namespace tw {

void gather_billows(const Skeleton& in, const Wood& wood, Skeleton& out);

}  // namespace tw
