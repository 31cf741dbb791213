#include "core/skeleton/skin.h"

namespace tw {
namespace {

constexpr Quat kNoTurn(1, 0, 0, 0);

Quat rest_turn(const Bone& bone) {
    const Vec3 along = normalize_or(bone.tail - bone.head, kUp);
    const Vec3 side = perpendicular(along);
    return glm::normalize(glm::quat_cast(glm::mat3(side, along, glm::cross(side, along))));
}

// How a stem's tip turns about its foot.
Quat tip_turn(const Bone& bone, const Sway& sway, const Scene& scene, float seconds, float moment) {
    constexpr float kMostSwings = 60;  // More would fall between an animation's keys.
    const auto angle_of = [&](float pace, float start) {
        const float swings = pace * sway.rate * scene.wind_tempo * seconds / kTau;
        return pace * start +
               (swings > 0 ? kTau * moment * std::clamp(std::round(swings), 1.F, kMostSwings) : 0);
    };
    const auto swing = [&](float start) {
        return std::sin(angle_of(1, start)) +
               (scene.gusts + 0.5F) * std::sin(angle_of(0.7F, start));
    };
    const Vec3 wind = scene.wind;
    const Vec3 across =
        glm::cross(wind, std::abs(wind.y) < 0.9F * glm::length(wind) ? kUp : Vec3(1, 0, 0));
    Vec3 push = (wind * (1.5F + swing(sway.phase)) + across * (0.5F * swing(4 * sway.phase))) *
                (0.005F * kDegree * sway.give);
    push /= 1 + 1.4F * glm::length(push);
    return glm::normalize(
        Quat(1, 0.5F * glm::cross(normalize_or(bone.tail - bone.head, kUp), push)));
}

}  // namespace

std::vector<BonePose> rest_pose(const Rig& rig) {
    std::vector<BonePose> poses;
    poses.reserve(rig.bones.size());
    for (const Bone& bone : rig.bones) poses.push_back({bone.head, rest_turn(bone)});
    return poses;
}

std::vector<BonePose> looping_pose(const Rig& rig, std::span<const Sway> sways, const Scene& scene,
                                   float seconds, float moment) {
    // How far each stem has turned from rest, at its foot and at its tip.
    std::vector<std::array<Quat, 2>> turns(rig.bones.size(), {kNoTurn, kNoTurn});
    std::vector<BonePose> poses = rest_pose(rig);
    for (std::size_t i = 1; i < poses.size(); ++i) {
        const Bone& bone = rig.bones[i];
        const Sway& sway = sways[bone.stem];
        const auto [parent_foot, parent_tip] = turns[bone.parent];
        const Quat foot = glm::slerp(parent_foot, parent_tip, anchor_fraction(sway.parent));
        turns[i] = {foot, foot * tip_turn(bone, sway, scene, seconds, moment)};
        poses[i] = {poses[bone.parent].head + foot * (bone.head - rig.bones[bone.parent].head),
                    turns[i][1] * poses[i].turn};
    }
    return poses;
}

Skin skin_at(Anchor anchor, const Rig& rig, std::span<const Sway> sways) {
    // A stem's own bone takes a share that grows from foot to tip. The rest goes on down the tree.
    std::array<std::pair<float, int>, 5> strongest{};
    const auto offer = [&](float weight, int bone) {
        if (weight <= strongest.back().first) return;
        strongest.back() = {weight, bone};
        std::ranges::sort(strongest, std::greater());
    };
    float rest = 1;
    while (anchor_stem(anchor) != kNoStem) {
        const Anchor below = sways[anchor_stem(anchor)].parent;
        if (rig.bone_of(anchor) != rig.bone_of(below)) {
            offer(rest * anchor_fraction(anchor), rig.bone_of(anchor));
            rest *= 1 - anchor_fraction(anchor);
        }
        anchor = below;
    }
    offer(rest, 0);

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
