// The rows of the wood's form and history.
#include "core/table/groups.h"

namespace tw {

void add_wood_rows(Table& table) {
    // clang-format off
    const Group<Wood> group{"wood.", MemberOf<&Document::wood>(), stage::kSkeleton, trait::kAfterFormat1 | trait::kBlends};
    add_rows(table, group, {
        {.key = "elbows", .label = "Elbows", .field = &Wood::elbows, .range = {0, 2}, .slider = {0, 1.5}, .unit = Unit::times,
         .help = "Kinks and swells every limb, as where its leading shoot has died and another has taken over."},
    });
    // clang-format on
}

}  // namespace tw
