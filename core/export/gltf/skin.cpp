#include "core/export/gltf/skin.h"

#include <glm/ext/matrix_transform.hpp>

namespace tw::gltf {
namespace {

void add_animation(Model& model, const ExportSkin& own) {
    const Rig& rig = own.rig;
    const std::size_t count = own.frames.size();
    std::vector<std::vector<BonePose>> frames(count);
    std::ranges::transform(own.frames, frames.begin(),
                           [&](const auto& poses) { return relative_poses(rig, poses); });
    tinygltf::Animation animation;
    animation.name = "wind";
    const int times = add_accessor(model, count + 1, 0, [](std::size_t frame) {
        return static_cast<float>(frame) / ExportSkin::kFramesASecond;
    });
    for (std::size_t bone = 1; bone < rig.bones.size(); ++bone) {
        const auto add_channel = [&](const char* property, auto value_of) {
            tinygltf::AnimationSampler sampler;
            sampler.input = times;
            sampler.output = add_accessor(model, count + 1, 0, [&](std::size_t frame) {
                return value_of(frames[frame % count][bone]);
            });
            tinygltf::AnimationChannel channel;
            channel.sampler = append(animation.samplers, std::move(sampler));
            channel.target_node = model.skins[0].joints[bone];
            channel.target_path = property;
            animation.channels.push_back(std::move(channel));
        };
        add_channel("translation", [](const BonePose& pose) { return pose.head; });
        add_channel("rotation", [](const BonePose& pose) {
            return Vec4(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
        });
    }
    model.animations.push_back(std::move(animation));
}

}  // namespace

void add_skin(Model& model, const ExportSkin& own) {
    const Rig& rig = own.rig;
    const std::vector<BonePose>& rest = own.rest;
    tinygltf::Skin& skin = model.skins.emplace_back();
    skin.name = own.name;
    for (const auto& [head, rotation] : relative_poses(rig, rest)) {
        const Bone& bone = rig.bones[skin.joints.size()];
        tinygltf::Node joint;
        joint.name = bone.name();
        joint.translation = {head.x, head.y, head.z};
        joint.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
        skin.joints.push_back(append(model.nodes, std::move(joint)));
        (bone.parent < 0 ? model.scenes[0].nodes : model.nodes[skin.joints[bone.parent]].children)
            .push_back(skin.joints.back());
    }
    skin.inverseBindMatrices = add_accessor(model, rest.size(), 0, [&](std::size_t i) {
        return glm::translate(glm::mat4_cast(glm::conjugate(rest[i].rotation)), -rest[i].head);
    });
    add_animation(model, own);
}

}  // namespace tw::gltf
