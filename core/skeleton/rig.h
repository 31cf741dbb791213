// Bones for the longest stems, and which bone carries every other one.
#pragma once

#include <vector>

#include "core/skeleton/skeleton.h"

namespace tw {

struct Bone {
    std::uint32_t stem;
    int parent;  // An earlier bone, or -1.
    Vec3 head;
    Vec3 tail;
    float radius;
};

struct Rig {
    std::vector<Bone> bones;
    std::vector<int> bone_of_stem;  // -1 where even the trunk has none.

    int bone_of(Anchor anchor) const { return bone_of_stem[anchor_stem(anchor)]; }
};

Rig make_rig(const Skeleton& tree, std::size_t most_bones);

// Stems by falling worth, but never one before its parent: any first few make a whole tree.
std::vector<std::uint32_t> stems_by_worth(const Skeleton& tree, std::vector<float> worth);

}  // namespace tw
