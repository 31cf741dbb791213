#include "core/files/meshes/model_file.h"

#include "core/base/limits.h"
#include "core/files/meshes/mesh_readers.h"

namespace tw {

bool is_usually_z_up(const Path& path) {
    return extension_of(path) == ".stl" || extension_of(path) == ".ply";
}

Result<> read_mesh(const Path& path, const MeshRequest& request, ModelBuilder& builder) {
    const std::string extension = extension_of(path);
    const bool is_obj = extension != ".glb" && extension != ".gltf" && extension != ".fbx" &&
                        !is_usually_z_up(path);
    const Result<std::string> bytes = read_file(path, kMostMeshBytes);
    if (!bytes) return bytes.error();
    const Result<> read = (is_obj ? read_obj : read_with_assimp)(*bytes, path, request, builder);
    if (read && !builder.is_empty()) return {};
    if (is_obj && extension != ".obj")
        return fail("cannot read {}: it is not an OBJ, GLB, glTF, FBX, STL or PLY file",
                    path.string());
    return fail("cannot read {}: {}", path.string(),
                read ? "it has no faces" : read.error().message);
}

Result<Model> load_model(const Path& path, std::size_t most_triangles) {
    ModelBuilder builder(most_triangles);
    if (Result<> read = read_mesh(path, {.is_z_up = is_usually_z_up(path)}, builder); !read)
        return read.error();
    Result<Model> model = builder.model();
    if (!model) return fail("cannot read {}: {}", path.string(), model.error().message);
    return model;
}

std::vector<Path> files_of_mesh(const Path& path, bool is_shape) {
    // A shape may be large, and these formats seldom name another file.
    if (is_shape && (extension_of(path) == ".glb" || is_usually_z_up(path))) return {};
    // With room for no triangle, it stops at the first.
    ModelBuilder builder(0);
    std::ignore = read_mesh(path, {}, builder);
    std::vector<Path> files = builder.files;
    for (const ModelMaterial& material : builder.materials)
        std::ranges::copy(material.maps.on_disk(), std::back_inserter(files));
    return files;
}

Scan scan_of(const ModelMaterial& material, std::string_view key, Warnings& warnings) {
    constexpr int kPlainSide = 256;  // The other maps are read at the colour's size.
    std::optional<Image> colour =
        material.maps.read(material.maps.colour, PixelMeaning::colour, key, warnings);
    return complete_scan(
        colour ? std::move(*colour) : Image(kPlainSide, kPlainSide, {material.colour, 255}),
        material.maps, key, warnings);
}

}  // namespace tw
