#include "core/export/gltf/mesh.h"

#include <meshoptimizer.h>
#include <glm/gtc/type_ptr.hpp>
#include "core/export/gltf/compression.h"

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

bool stays_in_its_texture(const Mesh& prototype) {
    return std::ranges::all_of(prototype.vertices, [](const Vertex& vertex) {
        return vertex.uv == glm::clamp(vertex.uv, 0.F, 1.F);
    });
}

// Adds a primitive's accessors, plain or compressed.
class AttributeWriter {
public:
    AttributeWriter(Model& model, const FlatPart& part, const Output& output,
                    tinygltf::Primitive& primitive)
        : model_(model),
          part_(part),
          output_(output),
          primitive_(primitive),
          compresses_(output.options.compress && part.triangle_count() > 0) {}

    void add_indices() {
        const std::size_t count = 3 * part_.triangle_count();
        const auto wide = [&](std::size_t i) {
            return static_cast<std::uint32_t>(part_.triangle(i / 3)[i % 3]);
        };
        const auto narrow = [&](std::size_t i) { return static_cast<std::uint16_t>(wide(i)); };
        constexpr int kTarget = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
        // The largest 16-bit index is reserved.
        primitive_.indices =
            compresses_ ? add_triangles(model_, gathered(count, wide), part_.corner_count())
            : part_.corner_count() > 0xFFFF ? add_accessor(model_, count, kTarget, wide)
                                            : add_accessor(model_, count, kTarget, narrow);
    }
    template <class Make>
    void add(const std::string& name, Make make) {
        if (output_.stopped()) return;
        primitive_.attributes[name] =
            add_accessor(model_, part_.corner_count(), TINYGLTF_TARGET_ARRAY_BUFFER, make);
    }
    // If it is compressed, it is rounded to a multiple of two to the power of `exponent`.
    template <class Make>
    void add_numbers(const std::string& name, int exponent, Make make) {
        if (!compresses_ || output_.stopped()) return add(name, make);
        const auto values = gathered(part_.corner_count(), make);
        const int width = values[0].length();
        primitive_.attributes[name] = add_rounded(
            model_, {glm::value_ptr(values[0]), values.size() * width}, width, exponent);
    }
    template <class Make>
    void add_direction(const std::string& name, int bits, Make make) {
        if (!compresses_ || output_.stopped()) return add(name, make);
        const auto whole = [&](std::size_t i) { return Vec4(Vec3(make(i)), 1); };
        primitive_.attributes[name] =
            add_directions(model_, gathered(part_.corner_count(), whole), make(0).length(), bits);
    }

private:
    template <class Make>
    static auto gathered(std::size_t count, Make make) -> Buffer<decltype(make(0))> {
        Buffer<decltype(make(0))> values(count);
        for_each_chunk(count, 8192, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) values[i] = make(i);
        });
        return values;
    }

    Model& model_;
    const FlatPart& part_;
    const Output& output_;
    tinygltf::Primitive& primitive_;
    bool compresses_;
};

}  // namespace

tinygltf::Primitive add_primitive(Model& model, const ExportScene& scene, Part part,
                                  const Output& output) {
    constexpr int kNormalBits = 7;
    constexpr int kTangentBits = 4;
    constexpr int kUvExponent = -13;
    constexpr int kColourExponent = -9;
    constexpr int kShadeExponent = -5;
    part.mesh = std::make_shared<Mesh>(reordered(*part.mesh));
    const FlatPart flat(part);
    tinygltf::Primitive primitive;
    primitive.material = static_cast<int>(part.material);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    AttributeWriter out(model, flat, output, primitive);
    out.add_indices();
    out.add_numbers("POSITION", model.position_exponent,
                    [&](std::size_t i) { return flat.corner(i).position; });
    out.add_direction("NORMAL", kNormalBits, [&](std::size_t i) { return flat.corner(i).normal; });
    const auto uv_of = [&](std::size_t i) {
        const Vec2 uv = flat.corner(i).uv;
        return Vec2(uv.x, 1 - uv.y);
    };
    const bool is_lean = scene.has_many_copies && part.placements;
    if (!is_lean || scene.materials[part.material].normal)
        out.add_direction("TANGENT", kTangentBits,
                          [&](std::size_t i) { return Vec4(flat.tangent(i), 1); });
    if (is_lean && !output.options.compress && stays_in_its_texture(*part.mesh)) {
        out.add("TEXCOORD_0",
                [&](std::size_t i) { return glm::u16vec2(uv_of(i) * 65535.F + 0.5F); });
    } else {
        out.add_numbers("TEXCOORD_0", kUvExponent, uv_of);
    }
    for (int set = 1; set <= scene.extra_uv_sets(); ++set)
        out.add_numbers(fmt::format("TEXCOORD_{}", set), 0,
                        [&](std::size_t i) { return scene.extra_uv(set, flat, i); });
    if (scene.has_vertex_colours()) {
        out.add_numbers("COLOR_0", scene.has_own_colours ? kColourExponent : kShadeExponent,
                        [&](std::size_t i) { return scene.colour_at(part, flat, i); });
    } else if (scene.is_weathered(part)) {
        out.add("COLOR_0", [&](std::size_t i) {
            return glm::u8vec4(Vec4(scene.tint_at(part, i), 1) * 255.F + 0.5F);
        });
    }
    if (scene.skin) {
        const ExportSkin& skin = *scene.skin;
        out.add("JOINTS_0", [&](std::size_t i) { return skin.weights_at(flat.anchor(i)).bones; });
        out.add("WEIGHTS_0",
                [&](std::size_t i) { return skin.weights_at(flat.anchor(i)).weights; });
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
