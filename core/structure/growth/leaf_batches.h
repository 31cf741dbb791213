// The plain leaves of a grown plant that has no layer of shoots.
#pragma once

#include "core/document/document.h"
#include "core/structure/growth/history.h"

namespace tw::growth {

// One batch hangs at each branch's end, and on some shoots that are of a leafy age and have light.
// The graph's joints must be the stage's living shoots, in order.
void add_leaf_batches(const Document& document, const Stage& stage,
                      const Surroundings& surroundings, JointGraph& graph);

}  // namespace tw::growth
