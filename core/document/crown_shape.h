// The outlines that Weber and Penn (1995) give a crown.
#pragma once

#include "core/document/weber_penn.h"

namespace tw {

// Their section 4.3. `ratio` is 1 at the crown's bottom and 0 at its top, and is not clamped.
float shape_ratio(const WeberPenn& tree, Shape shape, float ratio);

}  // namespace tw
