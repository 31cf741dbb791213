// The growth generator: grows a plant, then thickens, bends and balances it, and adds its leaves.
#pragma once

#include "core/document/document.h"
#include "core/structure/growth/history.h"

namespace tw::growth {

// Reuses `out`'s storage. On failure its contents are unspecified.
Result<> generate(const Document& document, const Environment& around, History& history,
                  Skeleton& out);

}  // namespace tw::growth
