#include "core/skeleton/steps.h"

#include "core/skeleton/elbows.h"
#include "core/skeleton/hand_edits.h"

namespace tw {

std::vector<SkeletonStep> steps_for(const Document& document) {
    std::vector<SkeletonStep> steps{
        {[](const Document& own) { return own.wood.elbows > 0; },
         [](const Document& own, const Skeleton& in, Skeleton& out, StepReport& /*report*/) {
             add_elbows(in, own.wood.elbows, out);
         }},
        {[](const Document& own) { return !own.edits.empty(); },
         [](const Document& own, const Skeleton& in, Skeleton& out, StepReport& report) {
             report.lost_edits = apply_edits(in, own.edits, out);
         }},
    };
    std::erase_if(steps, [&](const SkeletonStep& step) { return !step.is_used(document); });
    return steps;
}

}  // namespace tw
