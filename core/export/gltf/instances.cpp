#include "core/export/gltf/instances.h"

namespace tw::gltf {

std::vector<int> add_instances(Model& model, const ExportScene& scene, const Part& part,
                               const Output& output) {
    using tinygltf::Value;
    constexpr const char* kExtension = "EXT_mesh_gpu_instancing";
    // Without it, an importer would show one shoot at the foot of a bare tree.
    use_extension(model, kExtension);
    model.extensionsRequired = {kExtension};
    const FlatPart flat(part);
    std::map<std::pair<float, float>, std::vector<Pose>> by_colouring;
    for (std::size_t copy = 0; copy < part.copies(); ++copy) {
        const Pose pose = flat.pose(copy);
        by_colouring[{pose.uv_corner.x, pose.uv_corner.y}].push_back(pose);
    }
    std::vector<int> nodes;
    for (const auto& entry : by_colouring) {
        const std::vector<Pose>& poses = entry.second;
        const auto prototype = std::make_shared<Mesh>(flat.mesh());
        for (Vertex& vertex : prototype->vertices) vertex.uv = poses[0].uv(vertex.uv);
        tinygltf::Mesh mesh;
        mesh.name = fmt::format("{}_{}", scene.materials[part.material].name, model.meshes.size());
        mesh.primitives = {
            add_primitive(model, scene, {.material = part.material, .mesh = prototype}, output)};

        const auto list = [&](auto value_of) {
            return Value(add_accessor(model, poses.size(), 0,
                                      [&](std::size_t i) { return value_of(poses[i]); }));
        };
        const Value::Object attributes{
            {"TRANSLATION", list([](const Pose& pose) { return pose.position; })},
            {"ROTATION", list([](const Pose& pose) {
                 return Vec4(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
             })},
            {"SCALE", list([](const Pose& pose) { return Vec3(pose.size); })}};
        tinygltf::Node node;
        node.name = mesh.name;
        node.mesh = append(model.meshes, std::move(mesh));
        node.extensions[kExtension] = Value(Value::Object{{"attributes", Value(attributes)}});
        nodes.push_back(append(model.nodes, std::move(node)));
    }
    return nodes;
}

}  // namespace tw::gltf
