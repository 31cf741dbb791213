// Keeps the file of a full tree light, where every copy of a shoot must be written out.
#pragma once

#include "core/base/geometry/part.h"
#include "core/export/formats.h"

namespace tw {

// Twigs take lighter forms first. Then some leaves are left out, and the rest grow to cover as
// much. `allowance` multiplies the format's usual size.
void lighten_for_file(std::vector<Part>& parts, const FileWeights& file, double allowance);

bool has_many_copies(std::span<const Part> parts);

}  // namespace tw
