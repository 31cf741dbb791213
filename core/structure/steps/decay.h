// Damage by age: limbs die in the shade, others break, and stubs are left.
#pragma once

#include "core/document/wood.h"
#include "core/structure/skeleton.h"

namespace tw {

void add_decay(const Skeleton& in, const Wood& wood, Skeleton& out);

}  // namespace tw
