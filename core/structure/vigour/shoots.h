// Buds open and lengthen. All propose their shoots at once, and then the strongest takes any place
// that several want, so the order of the work shapes nothing.
#pragma once

#include "core/structure/vigour/stand.h"

namespace tw::vigour {

void extend_shoots(Stand& stand);

}  // namespace tw::vigour
