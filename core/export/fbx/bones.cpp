#include "core/export/fbx/bones.h"

namespace tw::fbx {
namespace {

std::vector<double> shift_by(Vec3 metres) {
    const glm::dvec3 shift = glm::dvec3(metres) * kCentimetres;
    return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, shift.x, shift.y, shift.z, 1};
}

// At rest every bone has the tree's own axes. Its angles then stay small, and far from where
// Euler's lock.
std::vector<BonePose> local_poses(const ExportSkin& skin, std::vector<BonePose> poses) {
    for (std::size_t bone = 0; bone < poses.size(); ++bone)
        poses[bone].rotation *= glm::conjugate(skin.rest[bone].rotation);
    return relative_poses(skin.rig, poses);
}

std::vector<Id> add_limb_nodes(Objects& objects, const ExportSkin& skin) {
    const Id holder = objects.add_model(skin.name, "Null", kRoot).id;
    std::vector<Id> bones;
    for (const BonePose& pose : local_poses(skin, skin.rest)) {
        const Bone& bone = skin.rig.bones[bones.size()];
        const auto [id, properties] = objects.add_model(
            bone.name(), "LimbNode", bone.parent < 0 ? holder : bones[bone.parent]);
        const glm::dvec3 head = glm::dvec3(pose.head) * kCentimetres;
        properties.set("Lcl Translation", "Lcl Translation", "", "A+", head.x, head.y, head.z);
        properties.set("Lcl Rotation", "Lcl Rotation", "", "A+", 0.0, 0.0, 0.0);
        const auto [attribute, record] =
            objects.add("NodeAttribute", bone.name(), "NodeAttribute", "LimbNode");
        record.add("TypeFlags", "Skeleton");
        objects.connect(attribute, id);
        bones.push_back(id);
    }
    return bones;
}

void add_skin(Objects& objects, const ExportSkin& skin, std::span<const Id> bones,
              const SkinnedMesh& mesh) {
    std::vector<std::vector<int>> vertices(bones.size());
    std::vector<std::vector<double>> weights(bones.size());
    for (int vertex = 0; const Part& part : mesh.node->parts) {
        const FlatPart flat(part);
        for (std::size_t corner = 0; corner < flat.corner_count(); ++corner, ++vertex) {
            const Skin hold = skin.weights_at(flat.anchor(corner));
            for (int i = 0; i < 4 && hold.weights[i] > 0; ++i) {
                vertices[hold.bones.at(i)].push_back(vertex);
                weights[hold.bones.at(i)].push_back(hold.weights[i]);
            }
        }
    }
    const auto [id, record] = objects.add("Deformer", skin.name, "Deformer", "Skin");
    record.add("Version", 101);
    objects.connect(id, mesh.geometry);
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        const auto [cluster, own] =
            objects.add("Deformer", skin.rig.bones[bone].name(), "SubDeformer", "Cluster");
        own.add("Version", 100);
        own.add("UserData", "", "");
        if (!vertices[bone].empty()) {
            own.add("Indexes", vertices[bone]);
            own.add("Weights", weights[bone]);
        }
        own.add("Transform", shift_by(-skin.rest[bone].head));
        own.add("TransformLink", shift_by(skin.rest[bone].head));
        objects.connect(cluster, id);
        objects.connect(bones[bone], cluster);
    }
}

void add_bind_pose(Objects& objects, const ExportSkin& skin, std::span<const Id> bones,
                   std::span<const SkinnedMesh> meshes) {
    Record& pose = objects.add("Pose", skin.name, "Pose", "BindPose").record;
    pose.add("Type", "BindPose");
    pose.add("Version", 100);
    pose.add("NbPoseNodes", static_cast<int>(bones.size() + meshes.size()));
    const auto add = [&](Id node, Vec3 place) {
        Record& entry = pose.add("PoseNode");
        entry.add("Node", node);
        entry.add("Matrix", shift_by(place));
    };
    for (const SkinnedMesh& mesh : meshes) add(mesh.model, Vec3(0));
    for (std::size_t bone = 0; bone < bones.size(); ++bone) add(bones[bone], skin.rest[bone].head);
}

// Three curves, with a key at every frame.
Id add_curves(Objects& objects, const std::string& name, std::span<const Vec3> keys) {
    constexpr int kLinear = 4;
    constexpr std::array kChannels{"d|X", "d|Y", "d|Z"};
    std::vector<std::int64_t> times(keys.size());
    for (std::size_t frame = 0; frame < keys.size(); ++frame) times[frame] = ticks_at(frame);
    const auto [id, record] = objects.add("AnimationCurveNode", name, "AnimCurveNode", "");
    Record& properties = record.add("Properties70");
    for (int axis = 0; axis < 3; ++axis) {
        properties.set(kChannels.at(axis), "Number", "", "A", double{keys[0][axis]});
        std::vector<float> values(keys.size());
        std::ranges::transform(keys, values.begin(), [&](Vec3 key) { return key[axis]; });
        const auto [curve, own] = objects.add("AnimationCurve", "", "AnimCurve", "");
        own.add("Default", double{values[0]});
        own.add("KeyVer", 4008);
        own.add("KeyTime", times);
        own.add("KeyValueFloat", values);
        own.add("KeyAttrFlags", std::vector{kLinear});
        own.add("KeyAttrDataFloat", std::vector<float>(4));
        own.add("KeyAttrRefCount", std::vector{static_cast<int>(keys.size())});
        objects.connect(curve, id, kChannels.at(axis));
    }
    return id;
}

void add_clip(Objects& objects, const ExportSkin& skin, std::span<const Id> bones) {
    const auto [stack, record] = objects.add("AnimationStack", "wind", "AnimStack", "");
    Record& properties = record.add("Properties70");
    for (const char* name : {"LocalStop", "ReferenceStop"})
        properties.set(name, "KTime", "Time", "", ticks_at(skin.frames.size()));
    const auto [layer, own] = objects.add("AnimationLayer", "wind", "AnimLayer", "");
    own.add("Properties70");
    objects.connect(layer, stack);
    std::vector<std::vector<BonePose>> frames;
    for (std::size_t frame = 0; frame <= skin.frames.size(); ++frame)
        frames.push_back(local_poses(skin, skin.frames[frame % skin.frames.size()]));
    for (std::size_t bone = 1; bone < bones.size(); ++bone) {
        const auto animate = [&](const char* name, const char* property, auto key_of) {
            std::vector<Vec3> keys(frames.size());
            std::ranges::transform(frames, keys.begin(),
                                   [&](const auto& poses) { return key_of(poses[bone]); });
            const Id curves = add_curves(objects, name, keys);
            objects.connect(curves, layer);
            objects.connect(curves, bones[bone], property);
        };
        animate("T", "Lcl Translation",
                [](const BonePose& pose) { return pose.head * float{kCentimetres}; });
        animate("R", "Lcl Rotation",
                [](const BonePose& pose) { return glm::eulerAngles(pose.rotation) / kDegree; });
    }
}

}  // namespace

void add_bones(Objects& objects, const ExportSkin& skin, std::span<const SkinnedMesh> meshes) {
    const std::vector<Id> bones = add_limb_nodes(objects, skin);
    for (const SkinnedMesh& mesh : meshes) add_skin(objects, skin, bones, mesh);
    add_bind_pose(objects, skin, bones, meshes);
    add_clip(objects, skin, bones);
}

}  // namespace tw::fbx
