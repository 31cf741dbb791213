// Bows each trunk from side to side, in curves that are long beside its girth.
#pragma once

#include "core/structure/skeleton.h"

namespace tw {

void sweep_trunks(float amount, Skeleton& tree);

}  // namespace tw
