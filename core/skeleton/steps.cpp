#include "core/skeleton/steps.h"

#include "core/skeleton/decay.h"
#include "core/skeleton/elbows.h"
#include "core/skeleton/hand_edits.h"
#include "core/skeleton/roots.h"
#include "core/skeleton/vines.h"

namespace tw {

std::vector<SkeletonStep> steps_for(const Document& document) {
    const Wood wood = aged(document.wood);
    std::vector<SkeletonStep> steps;
    if (wood.elbows > 0)
        steps.emplace_back([=](const Skeleton& in, Skeleton& out, StepReport&) {
            add_elbows(in, wood.elbows, out);
        });
    if (wood.dead > 0 || wood.shedding > 0 || wood.breaks > 0 || wood.stubs > 0)
        steps.emplace_back(
            [=](const Skeleton& in, Skeleton& out, StepReport&) { add_decay(in, wood, out); });
    if (is_fused(document) || wood.roots > 0 || wood.prop_roots > 0 || wood.slope > 0)
        steps.emplace_back(
            [=](const Skeleton& in, Skeleton& out, StepReport&) { add_roots(in, wood, out); });
    if (!document.edits.empty())
        steps.emplace_back([&](const Skeleton& in, Skeleton& out, StepReport& report) {
            report.lost_edits = apply_edits(in, document.edits, out);
        });
    if (!vine_settings(document.layers).empty())
        steps.emplace_back([&](const Skeleton& in, Skeleton& out, StepReport&) {
            add_vines(in, document.layers, out);
        });
    return steps;
}

}  // namespace tw
