#include "core/export/usd/instancer.h"

#include <fmt/ranges.h>

#include "core/export/usd/mesh.h"
#include "core/export/usd/skeleton.h"

namespace tw::usd {
namespace {

constexpr std::size_t kMostNaniteInstances = 65536;

// Some of the copies of one prototype.
struct Copies {
    std::span<const Part> prototype;
    std::span<const Pose> poses;
    std::span<const Anchor> anchors;
};

// UsdSkel does not move instances, so each key holds where the skin would have taken them.
void add_swaying(Text& out, const ExportSkin& skin, const Copies& copies, std::size_t step) {
    std::vector<Skin> weights(copies.anchors.size());
    std::ranges::transform(copies.anchors, weights.begin(),
                           [&](Anchor anchor) { return skin.weights_at(anchor); });
    out.open("point3f[] positions.timeSamples =");
    for (std::size_t frame = 0; frame <= skin.frames.size(); frame += step) {
        const std::vector<BonePose>& posed = skin.frames[frame % skin.frames.size()];
        out.array(
            fmt::format("{}:", frame), weights.size(),
            [&](std::size_t copy, RowWriter& row) {
                Vec3 place(0);
                for (int i = 0; const std::uint16_t bone : weights[copy].bones) {
                    const Vec3 own = glm::conjugate(skin.rest[bone].rotation) *
                                     (copies.poses[copy].position - skin.rest[bone].head);
                    place += weights[copy].weights[i++] *
                             (posed[bone].head + posed[bone].rotation * own);
                }
                tuple<3>(row, place);
            },
            ",");
    }
    out.close();
}

// Unreal moves each copy with a bone instead.
void add_bindings(Text& out, const ExportSkin& skin, const Copies& copies) {
    const std::vector<std::string> joints = joint_paths(skin.rig);
    std::vector<std::string_view> bound(copies.anchors.size());
    std::ranges::transform(copies.anchors, bound.begin(), [&](Anchor anchor) {
        return std::string_view(joints[skin.rig.bone_of(anchor)]);
    });
    out.line(
        "uniform token[] primvars:unreal:naniteAssembly:bindJoints = [\"{}\"] (elementSize = 1)",
        fmt::join(bound, "\",\""));
    out.array(
        "uniform float[] primvars:unreal:naniteAssembly:bindJointWeights =", bound.size(),
        [](std::size_t /*copy*/, RowWriter& row) { row << '1'; }, " (elementSize = 1)");
}

ExportSkin one_bone() {
    ExportSkin skin;
    skin.rig.bones.push_back({kNoStem, -1});
    skin.rest.push_back({Vec3(0), Quat(1, 0, 0, 0)});
    return skin;
}

void add_prototype(Text& out, const ExportScene& scene, std::span<const Part> parts,
                   const Pose& colouring, const std::string& path, Binding binding) {
    out.open(fmt::format("def Xform \"{}\"", path.substr(path.rfind('/') + 1)));
    if (binding == Binding::one_bone) open_skeleton(out, path + "/bound", one_bone());
    for (int index = 0; const Part& part : parts)
        add_mesh(out, scene,
                 {fmt::format("{}_{}", scene.materials[part.material].surface.name, index++), part,
                  binding, colouring});
    if (binding == Binding::one_bone) out.close();
    out.close();
}

void add_instancer(Text& out, const ExportScene& scene, const Copies& copies,
                   const std::string& path, const InstancerLayout& layout) {
    const bool is_bound = layout.is_for_nanite && scene.skin;
    const std::size_t count = copies.poses.size();
    // Preview materials cannot shift a texture for each copy, so each colouring is a prototype.
    std::vector<Pose> colourings;
    std::vector<std::size_t> chosen;
    for (const Pose& pose : copies.poses) {
        chosen.push_back(std::ranges::find(colourings, pose.uv_corner, &Pose::uv_corner) -
                         colourings.begin());
        if (chosen.back() == colourings.size()) colourings.push_back(pose);
    }
    std::vector<std::string> paths(colourings.size());
    for (std::size_t i = 0; i < paths.size(); ++i)
        paths[i] = fmt::format("{}/prototypes/colouring_{}", path, i);

    out.open(fmt::format("def PointInstancer \"{}\"", path.substr(path.rfind('/') + 1)),
             is_bound ? "prepend apiSchemas = [\"NaniteAssemblySkelBindingAPI\"]" : "");
    out.line("rel prototypes = [<{}>]", fmt::join(paths, ">, <"));
    out.array("int[] protoIndices =", count,
              [&](std::size_t i, RowWriter& row) { row << chosen[i]; });
    out.array("point3f[] positions =", count,
              [&](std::size_t i, RowWriter& row) { tuple<4>(row, copies.poses[i].position); });
    out.array("quath[] orientations =", count,
              [&](std::size_t i, RowWriter& row) { tuple(row, copies.poses[i].rotation); });
    out.array("float3[] scales =", count,
              [&](std::size_t i, RowWriter& row) { tuple<4>(row, Vec3(copies.poses[i].size)); });
    if (scene.skin)
        is_bound ? add_bindings(out, *scene.skin, copies)
                 : add_swaying(out, *scene.skin, copies, layout.key_step);
    out.open("def Scope \"prototypes\"");
    for (std::size_t i = 0; i < paths.size(); ++i)
        add_prototype(out, scene, copies.prototype, colourings[i], paths[i],
                      is_bound ? Binding::one_bone : Binding::none);
    out.close();
    out.close();
}

}  // namespace

void add_instancers(Text& out, const ExportScene& scene, std::span<const Instanced> all,
                    const InstancerLayout& layout) {
    for (int number = 0; const Instanced& one : all) {
        const std::size_t most = layout.is_for_nanite ? kMostNaniteInstances : one.poses.size();
        for (std::size_t first = 0; first < one.poses.size(); first += most) {
            const std::size_t count = std::min(most, one.poses.size() - first);
            add_instancer(out, scene,
                          {one.prototype, {&one.poses[first], count}, {&one.anchors[first], count}},
                          layout.path + std::to_string(number++), layout);
        }
    }
}

}  // namespace tw::usd
