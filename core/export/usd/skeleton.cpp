#include "core/export/usd/skeleton.h"

#include <fmt/ranges.h>

namespace tw::usd {
namespace {

void add_joints(Text& out, const Rig& rig) {
    out.line("uniform token[] joints = [\"{}\"]", fmt::join(joint_paths(rig), "\", \""));
}

void add_matrices(Text& out, std::string_view name, const std::vector<BonePose>& poses) {
    out.array(fmt::format("uniform matrix4d[] {} =", name), poses.size(),
              [&](std::size_t bone, RowWriter& row) {
                  glm::mat4 matrix = glm::mat4_cast(poses[bone].rotation);
                  matrix[3] = Vec4(poses[bone].head, 1);
                  for (int axis = 0; axis < 4; ++axis)
                      tuple<5>(row << (axis == 0 ? '(' : ','), matrix[axis]);
                  row << ')';
              });
}

}  // namespace

std::vector<std::string> joint_paths(const Rig& rig) {
    std::vector<std::string> paths;
    paths.reserve(rig.bones.size());
    for (const Bone& bone : rig.bones)
        paths.push_back(bone.parent < 0 ? bone.name() : paths[bone.parent] + '/' + bone.name());
    return paths;
}

void open_skeleton(Text& out, const std::string& path, const ExportSkin& skin,
                   const std::string& animation) {
    constexpr std::string_view kBinds = "prepend apiSchemas = [\"SkelBindingAPI\"]";
    out.open(fmt::format("def SkelRoot \"{}\"", path.substr(path.rfind('/') + 1)), kBinds);
    out.line("rel skel:skeleton = <{}/skeleton>", path);
    out.open("def Skeleton \"skeleton\"", kBinds);
    if (!animation.empty()) out.line("rel skel:animationSource = <{}>", animation);
    add_joints(out, skin.rig);
    add_matrices(out, "bindTransforms", skin.rest);
    add_matrices(out, "restTransforms", relative_poses(skin.rig, skin.rest));
    out.close();
}

void add_animation(Text& out, std::string_view name, const ExportSkin& skin, std::size_t step) {
    const std::size_t bones = skin.rig.bones.size();
    const auto add_keys = [&](std::string_view attribute, auto write) {
        out.open(fmt::format("{}.timeSamples =", attribute));
        for (std::size_t frame = 0; frame <= skin.frames.size(); frame += step) {
            const std::vector<BonePose> poses =
                relative_poses(skin.rig, skin.frames[frame % skin.frames.size()]);
            out.array(
                fmt::format("{}:", frame), bones,
                [&](std::size_t bone, RowWriter& row) { write(poses[bone], row); }, ",");
        }
        out.close();
    };
    out.open(fmt::format("def SkelAnimation \"{}\"", name));
    add_joints(out, skin.rig);
    out.array("half3[] scales =", bones,
              [](std::size_t /*bone*/, RowWriter& row) { row << "(1,1,1)"; });
    add_keys("float3[] translations",
             [](const BonePose& pose, RowWriter& row) { tuple<5>(row, pose.head); });
    add_keys("quatf[] rotations",
             [](const BonePose& pose, RowWriter& row) { tuple(row, pose.rotation); });
    out.close();
}

}  // namespace tw::usd
