// A tree's LODs in the C structures, each made when it is first asked for.
#pragma once

#include <treewright.h>

#include <map>
#include <mutex>

#include "core/tree/plain_mesh.h"
#include "core/tree/tree.h"

namespace tw::lib {

// Any thread may call any member. A number that is out of range is refused.
class Assets {
public:
    Assets(TreePtr tree, float scale) : tree_(std::move(tree)), scale_(scale) {}

    const Geometry& geometry() const { return tree_->geometry; }
    const Lod& detail(int lod) const;
    const tw_draw_call& draw_call(int lod, int index);
    const tw_draw_call& billboard(int index);
    const tw_bone& bone(int lod, int index);

private:
    struct Expanded {
        PlainMesh mesh;
        std::vector<int> bones;
        tw_draw_call call;
    };

    const tw_draw_call& expand(const Part& part, const Rig* rig);

    TreePtr tree_;
    float scale_;
    std::mutex mutex_;
    std::map<const Part*, Expanded> calls_;
    std::map<const Bone*, tw_bone> bones_;
};

}  // namespace tw::lib
