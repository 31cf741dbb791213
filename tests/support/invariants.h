// The check of what core/structure/skeleton.h promises.
#pragma once

#include <string>

#include "core/structure/skeleton.h"

namespace tw::test {

// The first invariant that is broken, and where. Empty if there is none.
std::string faults_of(const Skeleton& skeleton);

}  // namespace tw::test
