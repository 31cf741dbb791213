#include "core/structure/wind/skin.h"

namespace tw {
namespace {

constexpr Quat kNoRotation(1, 0, 0, 0);

Quat rest_rotation(const Bone& bone) {
    const Vec3 along = normalize_or(bone.tail - bone.head, kUp);
    const Vec3 side = perpendicular(along);
    return glm::normalize(glm::quat_cast(glm::mat3(side, along, glm::cross(side, along))));
}

// How a stem's tip turns about its foot.
Quat tip_rotation(const Bone& bone, const Sway& sway, const Scene& scene, float seconds,
                  float moment) {
    constexpr float kMostSwings = 60;  // More would fall between an animation's keys.
    const auto angle_of = [&](float pace, float start) {
        const float swings = pace * sway.rate * scene.wind_tempo * seconds / kTau;
        return pace * start +
               (swings > 0 ? kTau * moment * std::clamp(std::round(swings), 1.F, kMostSwings) : 0);
    };
    const auto swing = [&](float start) {
        return wind_swing(angle_of(1, start), angle_of(kWindGustPace, start), scene.gusts);
    };
    return wind_rotation(normalize_or(bone.tail - bone.head, kUp),
                         wind_push(scene.wind, sway.flexibility, swing(sway.phase),
                                   swing((1 + kWindCrossLead) * sway.phase)));
}

}  // namespace

std::vector<BonePose> rest_pose(const Rig& rig) {
    std::vector<BonePose> poses;
    poses.reserve(rig.bones.size());
    for (const Bone& bone : rig.bones) poses.push_back({bone.head, rest_rotation(bone)});
    return poses;
}

std::vector<BonePose> relative_poses(const Rig& rig, const std::vector<BonePose>& poses) {
    std::vector<BonePose> relative = poses;
    for (std::size_t i = 1; i < poses.size(); ++i) {
        const BonePose& parent = poses[rig.bones[i].parent];
        const Quat back = glm::conjugate(parent.rotation);
        relative[i] = {back * (poses[i].head - parent.head),
                       glm::normalize(back * poses[i].rotation)};
    }
    return relative;
}

std::vector<BonePose> looping_pose(const Rig& rig, std::span<const Sway> sways, const Scene& scene,
                                   float seconds, float moment) {
    // How far each stem has turned from rest, at its foot and at its tip.
    std::vector<std::array<Quat, 2>> rotations(rig.bones.size(), {kNoRotation, kNoRotation});
    std::vector<BonePose> poses = rest_pose(rig);
    for (std::size_t i = 1; i < poses.size(); ++i) {
        const Bone& bone = rig.bones[i];
        const Sway& sway = sways[bone.stem];
        const auto [parent_foot, parent_tip] = rotations[bone.parent];
        const Quat foot = glm::slerp(parent_foot, parent_tip, anchor_fraction(sway.parent));
        rotations[i] = {foot, foot * tip_rotation(bone, sway, scene, seconds, moment)};
        poses[i] = {poses[bone.parent].head + foot * (bone.head - rig.bones[bone.parent].head),
                    rotations[i][1] * poses[i].rotation};
    }
    return poses;
}

Skin skin_at(Anchor anchor, const Rig& rig, std::span<const Sway> sways) {
    // A stem's own bone takes a share that grows from foot to tip. The rest goes on down the tree.
    std::array<std::pair<float, int>, 5> strongest{};
    const auto consider = [&](float weight, int bone) {
        if (weight <= strongest.back().first) return;
        strongest.back() = {weight, bone};
        std::ranges::sort(strongest, std::greater());
    };
    float rest = 1;
    while (anchor_stem(anchor) != kNoStem) {
        const Anchor below = sways[anchor_stem(anchor)].parent;
        if (rig.bone_of(anchor) != rig.bone_of(below)) {
            consider(rest * anchor_fraction(anchor), rig.bone_of(anchor));
            rest *= 1 - anchor_fraction(anchor);
        }
        anchor = below;
    }
    consider(rest, 0);

    Skin skin;
    float sum = 0;
    for (int i = 0; i < 4; ++i) {
        skin.bones[i] = static_cast<std::uint16_t>(strongest[i].second);
        sum += skin.weights[i] = strongest[i].first;
    }
    skin.weights /= sum;
    return skin;
}

}  // namespace tw
