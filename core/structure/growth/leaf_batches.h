// Where a grown plant bears its batches of leaves.
#pragma once

#include "core/document/document.h"
#include "core/structure/joint_graph.h"

namespace tw::growth {

struct LeafyShoot {
    float age;
    float light;
    bool is_end;  // Of its branch.
};

// `shoots` has one for each of the graph's joints.
void add_leaf_batches(const Document& document, std::span<const LeafyShoot> shoots,
                      JointGraph& graph);

inline void size_leaf_batches(const Growth& growth, Skeleton& tree) {
    tree.leaf_width = growth.leaf_width;
    // A batch overlaps its shoot, so that the crown is not much larger than its wood.
    tree.leaf_offset = -0.3F;
}

}  // namespace tw::growth
