// Turns stems aside from obstacles and the ground.
#pragma once

#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

// Whether any stem might have to turn. It is quick, and may say so of one that need not.
bool may_collide(const Skeleton& tree, const Environment& around, float margin);

// Stems that would keep `margin` metres clear stay as they are.
void steer(const Skeleton& in, const Environment& around, float margin, Skeleton& out);

}  // namespace tw
