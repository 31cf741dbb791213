#include "core/tree/in_set.h"

#include <map>

namespace tw {
namespace {

class Mover {
public:
    explicit Mover(Vec3 shift) : shift_(shift) {}

    void move(Box& box) const { box = {box.lower + shift_, box.upper + shift_}; }

    void move(Lod& lod) {
        for (Part& part : lod.parts) move(part);
        change(lod.rig, [&](Rig& rig) {
            for (Bone& bone : rig.bones) {
                bone.head += shift_;
                bone.tail += shift_;
            }
        });
    }

    void move(Part& part) {
        if (part.placements)
            change(part.placements,
                   [&](Buffer<Placement>& all) { move_each(all, &Placement::position); });
        else
            change(part.mesh, [&](Mesh& mesh) { move_each(mesh.vertices, &Vertex::position); });
    }

    template <class Items, class Member>
    void move_each(Items& items, Member place) const {
        for (auto& item : items) item.*place += shift_;
    }

    // What was shared before is shared after.
    template <class T, class Change>
    void change(std::shared_ptr<const T>& own, Change how) {
        if (!own) return;
        std::shared_ptr<const void>& known = moved_[own];
        if (!known) {
            const auto copy = std::make_shared<T>(*own);
            how(*copy);
            known = copy;
        }
        own = std::static_pointer_cast<const T>(known);
    }

private:
    Vec3 shift_;
    std::map<std::shared_ptr<const void>, std::shared_ptr<const void>> moved_;
};

}  // namespace

Tree moved_into_set(Tree tree) {
    if (tree.environment->origin == Vec3(0)) return tree;
    Mover mover(tree.environment->origin);
    mover.change(tree.skeleton, [&](Skeleton& skeleton) {
        mover.move_each(skeleton.nodes, &Node::position);
        mover.move_each(skeleton.leaves, &Placement::position);
        mover.move(skeleton.bounds);
    });
    for (Lod& lod : tree.geometry.lods) mover.move(lod);
    mover.change(tree.geometry.billboards,
                 [&](Billboards& billboards) { mover.move(billboards.crossed); });
    mover.move(tree.geometry.bounds);
    mover.move_each(tree.clumps, &Clump::centre);
    mover.change(tree.occlusion, [&](Occlusion& occlusion) { mover.move(occlusion.box); });
    mover.change(tree.sway, [&](Buffer<Sway>& sways) { mover.move_each(sways, &Sway::pivot); });
    return tree;
}

}  // namespace tw
