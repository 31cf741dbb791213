// The growth generator: grows a plant, then thickens, bends, balances and clothes it.
#pragma once

#include "core/base/result.h"
#include "core/document/document.h"
#include "core/environment/environment.h"
#include "core/skeleton/skeleton.h"

namespace tw::growth {

// Reuses `out`'s storage. On failure its contents are unspecified.
Result<> generate(const Document& document, const Environment& around, Skeleton& out);

}  // namespace tw::growth
