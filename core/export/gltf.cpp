#include "core/export/gltf.h"

#include <sstream>

#include "core/base/limits.h"
#include "core/export/gltf_materials.h"
#include "core/export/gltf_mesh.h"
#include "core/export/gltf_skin.h"
#include "core/export/wind_data.h"
#include "core/io/recipe.h"
#include "core/lod/chain.h"
#include "core/params/json.h"

namespace tw {
namespace {

// What docs/wind.glsl needs besides the vertices.
tinygltf::Value wind_extras(const Tree& tree) {
    using tinygltf::Value;
    const Scene& scene = tree.document.scene;
    return Value(Value::Object{
        {"wind",
         Value(Value::Array{Value(scene.wind.x), Value(scene.wind.y), Value(scene.wind.z)})},
        {"wind_gusts", Value(scene.gusts)},
        {"wind_tempo", Value(scene.wind_tempo)},
        {"wind_reach", Value(WindData(*tree.sway).reach())},
    });
}

// The library's own file writer hides failures, so it is given our streams.
void serialise(tinygltf::Model& model, const Output& output, bool binary) {
    tinygltf::TinyGLTF library;
    library.SetImageWriter(nullptr, nullptr);
    if (binary) {
        output.files.add(output.path, [&](std::ostream& stream) {
            library.WriteGltfSceneToStream(&model, stream, false, true);
        });
        return;
    }
    // On a stream it would write the buffer as text, so that is named afterwards.
    const std::vector<tinygltf::Buffer> buffers = std::exchange(model.buffers, {});
    const std::vector<unsigned char>& data = buffers[0].data;
    const std::string name = companion_name(output.path.filename()) + ".bin";
    output.files.add(output.path.parent_path() / name,
                     {reinterpret_cast<const char*>(data.data()), data.size()});
    std::stringstream text;
    library.WriteGltfSceneToStream(&model, text, false, false);
    nlohmann::json root = nlohmann::json::parse(text);
    root["buffers"][0] = {{"uri", gltf::uri_of(name)}, {"byteLength", data.size()}};
    output.files.add(output.path, root.dump(2) + '\n');
}

}  // namespace

Result<> write_gltf(const Output& output) {
    const std::span<const int> levels = output.levels;
    const Tree& tree = output.tree;
    std::size_t bytes = 0;
    for (const int level : levels) {
        for (const DrawCall& call : tree.geometry.level(level).draw_calls)
            bytes += gltf::primitive_bytes(output, call);
    }
    if (Result<> fits = check_limit(kGltfLimit, bytes); !fits) return fits;
    const bool skinned = output.options.wind == WindForm::bones;
    if (skinned && tree.document.lod.bones == 0)
        return fail("lod.bones is 0, which leaves none for the wind. Try 128");

    tinygltf::Model model;
    model.asset.generator = "Treewright";
    constexpr std::size_t kUsualTextureBytes = std::size_t{32} << 20U;
    model.buffers.emplace_back().data.reserve(bytes + kUsualTextureBytes);
    tinygltf::Scene& scene = model.scenes.emplace_back();
    scene.name = output.name();
    scene.extras = tinygltf::Value(tinygltf::Value::Object{
        {kRecipeKey, tinygltf::Value(recipe_for(output.recipe, output.path))}});
    model.defaultScene = 0;

    // Levels that share a file share the first one's bones.
    const Rig rig = skinned ? rig_of_level(tree, levels[0]) : Rig{};
    gltf::Materials materials(model, output);
    for (const int level : levels) {
        const std::string label = levels.size() > 1 ? fmt::format("LOD{}", level) : "";
        tinygltf::Mesh mesh;
        mesh.name = output.name() + (output.options.level == 0 ? "" : fmt::format("_LOD{}", level));
        for (const DrawCall& call : tree.geometry.level(level).draw_calls) {
            if (output.stopped()) return {};
            mesh.primitives.push_back(gltf::add_primitive(model, output, call, rig));
            mesh.primitives.back().material = materials.index_for(call, label);
            output.progress.advance(0.6 * static_cast<double>(gltf::primitive_bytes(output, call)) /
                                    static_cast<double>(bytes));
        }
        tinygltf::Node node;
        node.name = mesh.name;
        node.mesh = gltf::append(model.meshes, std::move(mesh));
        if (skinned) node.skin = 0;
        if (output.options.wind == WindForm::data) node.extras = wind_extras(tree);
        scene.nodes.push_back(gltf::append(model.nodes, std::move(node)));
    }
    if (skinned) gltf::add_skin(model, tree, rig, output.name());
    const bool binary = extension_of(output.path) == ".glb";
    materials.write_textures(binary);
    output.progress.advance(0.3);
    if (!output.stopped()) serialise(model, output, binary);
    output.progress.advance(0.1);
    return {};
}

}  // namespace tw
