// The generator of a species that grows by vigour.
#pragma once

#include "core/structure/vigour/life.h"

namespace tw::vigour {

// The last life, which an older tree carries on and which changes to the finished tree share.
using Memory = std::unique_ptr<Life>;

// Reuses `out`'s storage. On failure its contents are unspecified.
Result<> generate(const Document& document, const Environment& around, Memory& memory,
                  Skeleton& out, Warnings& advice);

}  // namespace tw::vigour
