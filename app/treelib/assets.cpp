#include "app/treelib/assets.h"

#include "app/treelib/boundary.h"
#include "core/base/geometry/flat_part.h"

namespace tw::lib {
namespace {

int surface_of(const Tree& tree, const Part& part) {
    switch (part.kind) {
        case PartKind::clumps:
        case PartKind::organs: return TW_LEAVES;
        case PartKind::cards: return TW_CARDS;
        case PartKind::billboard: return TW_BILLBOARD;
        case PartKind::wood: break;
    }
    return part.material == tree.roles.twigs ? TW_TWIGS : TW_BARK;
}

void check_index(std::string_view what, int index, std::size_t count) {
    if (index < 0 || static_cast<std::size_t>(index) >= count)
        refuse("there is no {} {}: there are {}, counted from 0", what, index, count);
}

tw_image as_c_image(const std::shared_ptr<const Texture>& texture) {
    if (!texture) return {};
    const Image& image = texture->image();
    return {image.width, image.height, &image.cells[0].colour.r};
}

}  // namespace

const Lod& Assets::detail(int lod) const {
    check_index("LOD", lod, geometry().lod_count());
    return geometry().lod(lod);
}

const tw_draw_call& Assets::expand(const Part& part, const Rig* rig) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = calls_.find(&part); known != calls_.end()) return known->second.call;
    Expanded made;
    made.mesh.add(part, *tree_->sway, scale_);
    const FlatPart flat(part);
    for (std::size_t i = 0; rig != nullptr && i < flat.corner_count(); ++i)
        made.bones.push_back(rig->bone_of(flat.anchor(i)));
    const Material& material = tree_->material(part);
    made.call = {surface_of(*tree_, part),
                 part.state.alpha_test,
                 static_cast<int>(made.mesh.vertices.size()),
                 reinterpret_cast<const float*>(made.mesh.vertices.data()),
                 made.bones.empty() ? nullptr : made.bones.data(),
                 static_cast<int>(made.mesh.indices.size()),
                 made.mesh.indices.data(),
                 as_c_image(material.colour),
                 as_c_image(material.normal)};
    // Moving a vector keeps its storage.
    return calls_.emplace(&part, std::move(made)).first->second.call;
}

const tw_draw_call& Assets::draw_call(int lod, int index) {
    check_index("draw call", index, detail(lod).parts.size());
    return expand(detail(lod).parts[index], detail(lod).rig.get());
}

const tw_draw_call& Assets::billboard(int index) {
    const Billboards& all = *geometry().billboards;
    check_index("billboard", index, all.vertical.size() + 1);
    return expand(index < std::ssize(all.vertical) ? all.vertical[index] : all.horizontal, nullptr);
}

const tw_bone& Assets::bone(int lod, int index) {
    const Rig* rig = detail(lod).rig.get();
    check_index("bone", index, rig != nullptr ? rig->bones.size() : 0);
    const Bone& bone = rig->bones[index];
    const Vec3 head = bone.head * scale_;
    const Vec3 tail = bone.tail * scale_;
    const tw_bone made{
        bone.parent, {head.x, head.y, head.z}, {tail.x, tail.y, tail.z}, bone.radius * scale_};
    const std::scoped_lock lock(mutex_);
    return bones_.emplace(&bone, made).first->second;
}

}  // namespace tw::lib
