// Changes that are made to a finished skeleton, whichever generator made it.
#pragma once

#include <vector>

#include "core/base/result.h"
#include "core/document/document.h"
#include "core/structure/environment/misfits.h"
#include "core/structure/skeleton.h"

namespace tw {

struct StepReport {
    std::vector<Key> lost_edits;        // The stems of hand edits that the tree does not have.
    std::vector<StemEdit> found_edits;  // The others, each with its stem's present place.
    Warnings advice;
    std::vector<Misfit> misfits;  // Of shapes that make nonsense of the tree.
};

// Runs those that the document uses, each of which keeps a skeleton's invariants. `spare` is
// working storage. It gives `around` the tree's own height.
Result<StepReport> run_steps(const Document& document, Environment& around, Skeleton& tree,
                             Skeleton& spare);

// Gives each edit the place that it has in `found`.
void note_places(std::span<const StemEdit> found, std::vector<StemEdit>& edits);

}  // namespace tw
