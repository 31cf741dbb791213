// A tree as loose joints, which is how growth and L-systems think of it, and its flattening.
#pragma once

#include <vector>

#include "core/base/result.h"
#include "core/structure/skeleton.h"

namespace tw {

inline constexpr std::uint32_t kNoJoint = ~std::uint32_t{0};

// The end of one straight piece, which starts at its parent. Parents come first.
struct Joint {
    Key key;
    Vec3 position;
    float radius;
    std::uint32_t parent;   // kNoJoint where a trunk starts.
    bool continues;         // It carries on its parent's stem, rather than sprouting from it.
    bool is_named = false;  // An edit names it, so it starts a stem whatever else grows there.
    bool is_cut = false;    // These three count at the end of a stem.
    bool is_dead = false;
    Vigour vigour = Vigour::usual;
};

// Its anchor is filled in.
struct JointLeaf {
    Placement leaf;
    std::uint32_t joint;
};

struct JointGraph {
    std::vector<Joint> joints;
    std::vector<JointLeaf> leaves;
    float flare = 0;  // How much wider a trunk is at the ground.
};

// Bends the tree, more the higher up, until its middle is over its foot.
void balance(std::span<Joint> joints);

// Where nothing continues a stem, its thickest sprout does. Reuses `out`'s storage, and leaves its
// leaf proportions to the caller.
Result<> flatten(const JointGraph& graph, Skeleton& out);

}  // namespace tw
