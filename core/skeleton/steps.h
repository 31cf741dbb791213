// Changes that are made to a finished skeleton, whichever generator made it.
#pragma once

#include <functional>
#include <vector>

#include "core/document/document.h"
#include "core/skeleton/skeleton.h"

namespace tw {

struct StepReport {
    std::vector<Key> lost_edits;  // The stems of hand edits that the tree does not have.
};

// Fills `out`, whose storage it may reuse, and keeps a skeleton's invariants.
using SkeletonStep = std::function<void(const Skeleton& in, Skeleton& out, StepReport& report)>;

// Those that the document uses, in the order in which they run. It must outlive them.
std::vector<SkeletonStep> steps_for(const Document& document);

}  // namespace tw
