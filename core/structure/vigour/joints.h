// A stand at one age, as joints with their thickness in metres.
#pragma once

#include "core/structure/growth/leaf_batches.h"
#include "core/structure/vigour/stand.h"

namespace tw::vigour {

struct GrownJoints {
    JointGraph graph;
    std::vector<growth::LeafyShoot> shoots;  // One for each joint.
};

// `age` must be within the stand's last flush.
GrownJoints joints_of(const Stand& stand, const Document& document, float age);

}  // namespace tw::vigour
