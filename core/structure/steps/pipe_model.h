// Sizes each limb by the wood that it carries (Shinozaki et al. 1964).
#pragma once

#include "core/structure/skeleton.h"

namespace tw {

// Moves every radius `amount` of the way there. The trunk below its first limb stays as it is.
void follow_pipe_model(const Skeleton& in, float amount, Skeleton& out);

}  // namespace tw
