// Cuts a finished tree under brush strokes and outside shears.
#pragma once

#include "core/document/document.h"
#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

// Both leave out the cuts that the tree answered as it grew.
bool cuts_finished_tree(const Document& document);
void prune_finished_tree(const Skeleton& in, const Document& document, const Environment& around,
                         Skeleton& out);

}  // namespace tw
