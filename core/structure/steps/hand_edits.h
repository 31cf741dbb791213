// Applies hand edits to a finished skeleton, whichever generator made it.
#pragma once

#include "core/document/edits.h"
#include "core/structure/skeleton.h"

namespace tw {

// Reuses `out`'s storage.
void apply_edits(const Skeleton& grown, std::span<const StemEdit> edits, Skeleton& out);

}  // namespace tw
