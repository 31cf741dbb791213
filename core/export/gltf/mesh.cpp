#include "core/export/gltf/mesh.h"

#include <meshoptimizer.h>

namespace tw::gltf {
namespace {

// Triangles in the order that a GPU's cache likes, and vertices in the order of their first use.
Mesh reordered(const Mesh& mesh) {
    std::vector<std::uint32_t> indices(mesh.index_count());
    for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = mesh.index(i);
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(),
                                mesh.vertices.size());
    Buffer<Vertex> vertices(mesh.vertices.size());
    vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(),
                                                mesh.vertices.data(), vertices.size(),
                                                sizeof(Vertex)));
    return {vertices, indices};
}

template <class Index>
int add_indices(Model& model, const FlatPart& part) {
    return add_accessor(
        model, 3 * part.triangle_count(), TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER,
        [&](std::size_t i) { return static_cast<Index>(part.triangle(i / 3)[i % 3]); });
}

}  // namespace

tinygltf::Primitive add_primitive(Model& model, const ExportScene& scene, Part part,
                                  const Output& output) {
    part.mesh = std::make_shared<Mesh>(reordered(*part.mesh));
    const FlatPart flat(part);
    tinygltf::Primitive primitive;
    primitive.material = static_cast<int>(part.material);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    // The largest 16-bit index is reserved.
    primitive.indices = flat.corner_count() > 0xFFFF ? add_indices<std::uint32_t>(model, flat)
                                                     : add_indices<std::uint16_t>(model, flat);
    const auto add = [&](const std::string& name, auto make) {
        if (output.stopped()) return;
        primitive.attributes[name] =
            add_accessor(model, flat.corner_count(), TINYGLTF_TARGET_ARRAY_BUFFER, make);
    };
    add("POSITION", [&](std::size_t i) { return flat.corner(i).position; });
    add("NORMAL", [&](std::size_t i) { return flat.corner(i).normal; });
    add("TANGENT", [&](std::size_t i) { return Vec4(flat.tangent(i), 1); });
    add("TEXCOORD_0", [&](std::size_t i) {
        const Vec2 uv = flat.corner(i).uv;
        return Vec2(uv.x, 1 - uv.y);
    });
    for (int set = 1; set <= scene.extra_uv_sets(); ++set)
        add(fmt::format("TEXCOORD_{}", set),
            [&](std::size_t i) { return scene.extra_uv(set, flat, i); });
    if (scene.has_vertex_colours()) {
        add("COLOR_0", [&](std::size_t i) { return scene.colour_at(part, flat, i); });
    } else if (scene.is_weathered(part)) {
        add("COLOR_0", [&](std::size_t i) {
            return glm::u8vec4(Vec4(scene.tint_at(part, i), 1) * 255.F + 0.5F);
        });
    }
    if (scene.skin) {
        const ExportSkin& skin = *scene.skin;
        add("JOINTS_0", [&](std::size_t i) { return skin.weights_at(flat.anchor(i)).bones; });
        add("WEIGHTS_0", [&](std::size_t i) { return skin.weights_at(flat.anchor(i)).weights; });
    }
    return primitive;
}

std::size_t primitive_bytes(const ExportScene& scene, const Part& part) {
    const FlatPart flat(part);
    if (scene.has_instances && part.placements) {
        constexpr std::size_t kColourings = 4;
        constexpr std::size_t kBytesAnInstance = 40;
        return kColourings * primitive_bytes(scene, {.material = part.material,
                                                     .mesh = std::make_shared<Mesh>(flat.mesh())}) +
               kBytesAnInstance * part.copies();
    }
    return flat_bytes(flat, scene.extra_uv_sets(), scene.skin.has_value(),
                      scene.has_vertex_colours()) +
           (scene.is_weathered(part) ? 4 * flat.corner_count() : 0);
}

std::size_t flat_bytes(const FlatPart& part, int extra_uv_sets, bool has_skin, bool has_colours) {
    const std::size_t floats = 12 + 2 * extra_uv_sets + (has_skin ? 6 : 0) + (has_colours ? 3 : 0);
    return 4 * (floats * part.corner_count() + 3 * part.triangle_count());
}

}  // namespace tw::gltf
