// Measures of a shoot's leaves, for tests and benchmarks.
#pragma once

#include "core/tree/tree.h"

namespace tw::test {

// Of the leaves of the first group's shoots: the share whose blade passes through another's, where
// both are solid in their texture. `tree` has its materials.
float share_of_cut_blades(const Tree& tree);

}  // namespace tw::test
