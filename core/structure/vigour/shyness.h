// Where the twigs of two limbs meet, the wind rubs their buds off (Putz, Parker and Archibald
// 1984). So each limb's foliage becomes a mass of its own, with a hollow between it and the next.
#pragma once

#include "core/structure/vigour/stand.h"

namespace tw::vigour {

// Sets each bud's `rubbed` and `off_axis`. The stand must have been weighed.
void rub_limbs_together(Stand& stand);

}  // namespace tw::vigour
