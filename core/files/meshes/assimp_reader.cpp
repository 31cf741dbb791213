// Reads glTF, FBX, STL and PLY files, through Assimp.
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fast_float/fast_float.h>

#include <assimp/Importer.hpp>
#include <map>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/files/meshes/mesh_readers.h"

namespace tw {
namespace {

// Hands the library its files, so that our limits hold and any name works on any system.
class MeshFiles : public Assimp::IOSystem {
public:
    MeshFiles(std::string_view bytes, const Path& path, std::vector<Path>& read)
        : name("mesh" + extension_of(path)), bytes_(bytes), path_(path), read_(read) {}

    bool Exists(const char* file) const override { return file == name; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
        std::string_view bytes = bytes_;
        if (file != name) {
            const Path other = file_beside(path_, file);
            Result<std::string> read = read_file(other, kMostMeshBytes);
            if (!read) fault = read.error().message;
            if (!read) return nullptr;
            read_.push_back(other);
            bytes = others_[other] = std::move(*read);
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                          bytes.size());
    }
    void Close(Assimp::IOStream* file) override { delete file; }

    std::string name;
    std::string fault;

private:
    std::string_view bytes_;
    Path path_;
    std::vector<Path>& read_;
    std::map<Path, std::string> others_;
};

// The library never returns from a header that has no end, makes up the rows that a file lacks,
// and drops a first byte of data that looks like the end of a line.
Result<std::string> checked_ply(std::string_view bytes) {
    const std::size_t end = bytes.find('\n', bytes.find("end_header"));
    if (end == std::string_view::npos) return fail("its header has no end");
    std::string plain;
    const auto add_lines = [&](std::string_view text) {
        std::size_t count = 0;
        for (const std::string_view line : lines_of(text)) {
            if (trimmed(line).empty()) continue;
            plain.append(trimmed(line)).push_back('\n');
            ++count;
        }
        return count;
    };
    add_lines(bytes.substr(0, end));
    double rows = 0;
    for (const std::string_view line : lines_of(plain)) {
        double count = 0;
        if (line.starts_with("element "))
            fast_float::from_chars(&line[line.find_last_of(" \t")] + 1, &line.back() + 1, count);
        rows += std::abs(count);
    }
    const std::string_view body = bytes.substr(end + 1);
    const bool is_text = plain.find("\nformat ascii") != std::string::npos;
    if (const std::size_t first = plain.find("\nelement "); !is_text && first != std::string::npos)
        plain.insert(first, "\nelement edge 1\nproperty uchar spare").append("_").append(body);
    if (!(rows <= static_cast<double>(is_text ? add_lines(body) : body.size())))
        return fail("it is cut short");
    return plain;
}

// To metres with Y up. Only some versions of the library do this themselves.
Mat4 axes_of_fbx(const aiScene& scene) {
    const auto setting = [&](const std::string& key, auto otherwise) {
        if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, otherwise);
        return otherwise;
    };
    constexpr float kCentimetre = 0.01F;
    const float unit = kCentimetre * setting("UnitScaleFactor",
                                             static_cast<float>(setting("UnitScaleFactor", 1.0)));
    Mat4 axes(0);
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        axes[std::clamp(setting(name, row), 0, 2)][row] =
            setting(name + "Sign", 1) < 0 ? -unit : unit;
        ++row;
    }
    axes[3][3] = 1;
    return axes;
}

Mat4 placement_of(const aiNode& node) {
    Mat4 placement;
    for (unsigned i = 0; i < 16; ++i)
        placement[static_cast<int>(i % 4)][static_cast<int>(i / 4)] =
            node.mTransformation[i / 4][i % 4];
    return placement;
}

class SceneReader {
public:
    SceneReader(const aiScene& scene, const Path& path, bool is_shape, ModelBuilder& builder)
        : scene_(scene), path_(path), is_shape_(is_shape), builder_(builder) {}

    void add_materials() {
        for (const aiMaterial* own : std::span(scene_.mMaterials, scene_.mNumMaterials)) {
            aiColor3D colour(1, 1, 1);
            own->Get(AI_MATKEY_COLOR_DIFFUSE, colour);
            ModelMaterial material{own->GetName().C_Str(),
                                   colour_of({colour.r, colour.g, colour.b})};
            ScanFiles& maps = material.maps;
            maps.colour = map_of(*own, aiTextureType_DIFFUSE, maps);
            maps.opacity = map_of(*own, aiTextureType_OPACITY, maps);
            if (maps.opacity == maps.colour) maps.opacity.clear();
            maps.normal = map_of(*own, aiTextureType_NORMALS, maps);
            maps.roughness = map_of(*own, aiTextureType_DIFFUSE_ROUGHNESS, maps);
            builder_.materials.push_back(std::move(material));
        }
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
            if (is_shape_ || !mesh->HasVertexColors(0) || material_of(*mesh) >= 0) continue;
            if (mesh->mMaterialIndex < scene_.mNumMaterials)
                builder_.materials[mesh->mMaterialIndex].colour = mean_colour_of(*mesh);
        }
    }

    Result<> add_node(const aiNode& node, const Mat4& placement) {
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            if (mesh >= scene_.mNumMeshes)
                return fail("an object refers to a mesh that is missing");
            if (Result<> added = add_mesh(*scene_.mMeshes[mesh], placement); !added) return added;
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            if (Result<> added = add_node(*child, placement * placement_of(*child)); !added)
                return added;
        }
        return {};
    }

private:
    Path map_of(const aiMaterial& material, aiTextureType kind, ScanFiles& maps) const {
        aiString name;
        if (material.GetTexture(kind, 0, &name) != AI_SUCCESS) return {};
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.C_Str());
        if (embedded == nullptr || embedded->mHeight != 0) return file_beside(path_, name.C_Str());
        const Path label = fmt::format("the picture {} in {}", name.C_Str(), path_.string());
        maps.embedded[label].assign(reinterpret_cast<const char*>(embedded->pcData),
                                    embedded->mWidth);
        return label;
    }

    // A PLY's are sRGB, and the others' are linear.
    Colour vertex_colour(Vec3 own) const {
        return colour_of(is_ply_ ? glm::pow(own, Vec3(2.2F)) : own);
    }

    Colour mean_colour_of(const aiMesh& mesh) const {
        Vec3 mean(0);
        for (const aiColor4D& own : std::span(mesh.mColors[0], mesh.mNumVertices))
            mean += Vec3(own.r, own.g, own.b) / static_cast<float>(mesh.mNumVertices);
        return vertex_colour(mean);
    }

    // The library makes up a grey one for a mesh that has none.
    int material_of(const aiMesh& mesh) const {
        if (mesh.mMaterialIndex >= builder_.materials.size()) return -1;
        const ModelMaterial& material = builder_.materials[mesh.mMaterialIndex];
        const bool is_named = !material.name.empty() && material.name != AI_DEFAULT_MATERIAL_NAME;
        return is_named || material.is_painted() ? static_cast<int>(mesh.mMaterialIndex) : -1;
    }

    Result<> add_mesh(const aiMesh& mesh, const Mat4& placement) {
        const glm::mat3 for_normals = glm::transpose(glm::inverse(glm::mat3(placement)));
        const auto vector = [](const aiVector3D& own) { return Vec3(own.x, own.y, own.z); };
        // An STL has only its faces' normals. Its points are joined, so that it is shaded smoothly.
        const std::string extension = extension_of(path_);
        const bool is_faceted = extension == ".stl" && !is_shape_ && !builder_.materials.empty();
        std::map<std::array<float, 3>, std::uint32_t> joined;
        std::vector<std::optional<std::uint32_t>> known(mesh.mNumVertices);
        const auto point_of = [&](unsigned index) -> Result<std::uint32_t> {
            if (index >= known.size()) return fail("a face refers to a vertex that is missing");
            if (known[index]) return *known[index];
            const Vec3 at = placement * Vec4(vector(mesh.mVertices[index]), 1);
            std::optional<Vec3> normal;
            if (mesh.HasNormals() && !is_faceted)
                normal = normalize_or(for_normals * vector(mesh.mNormals[index]), kUp);
            std::optional<Vec2> uv;
            if (mesh.HasTextureCoords(0)) uv = vector(mesh.mTextureCoords[0][index]);
            const aiColor4D tint = mesh.HasVertexColors(0) && extension != ".stl"
                                       ? mesh.mColors[0][index]
                                       : aiColor4D(1, 1, 1, 1);
            const Result<std::uint32_t> point =
                builder_.add_point(at, normal, uv, vertex_colour({tint.r, tint.g, tint.b}));
            if (!point) return point.error();
            return known[index].emplace(
                is_faceted ? joined.try_emplace({at.x, at.y, at.z}, *point).first->second : *point);
        };
        const int material = material_of(mesh);
        std::vector<std::uint32_t> corners;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices < 3) continue;
            corners.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                const Result<std::uint32_t> point = point_of(index);
                if (!point) return point.error();
                corners.push_back(*point);
            }
            // A mirrored object is inside out.
            if (glm::determinant(for_normals) < 0) std::ranges::reverse(corners);
            if (Result<> added = builder_.add_face(corners, material); !added) return added;
        }
        return {};
    }

    const aiScene& scene_;
    const Path& path_;
    bool is_shape_;
    bool is_ply_ = extension_of(path_) == ".ply";
    ModelBuilder& builder_;
};

}  // namespace

Result<> read_with_assimp(std::string_view bytes, const Path& path, const MeshRequest& request,
                          ModelBuilder& builder) {
    // The library would take their packed numbers for plain ones. Draco is in only some builds.
    for (const std::string_view packing :
         {"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_draco_mesh_compression"}) {
        if (bytes.find(fmt::format("\"{}\"", packing)) != std::string_view::npos)
            return fail("it is compressed by {}. Export it again without compression", packing);
    }
    const Result<std::string> ply =
        extension_of(path) == ".ply" ? checked_ply(bytes) : std::string();
    if (!ply) return ply.error();
    Assimp::Importer importer;
    auto* const files = new MeshFiles(ply->empty() ? bytes : *ply, path, builder.files);
    importer.SetIOHandler(files);  // It takes ownership.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* scene = importer.ReadFile(files->name, 0);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        if (!files->fault.empty()) return Error{files->fault};
        return fail("it is damaged, or is not what its name says ({:.200})",
                    importer.GetErrorString());
    }
    SceneReader reader(*scene, path, request.is_shape, builder);
    if (request.with_materials) reader.add_materials();
    const Mat4 stand =
        request.is_z_up
            ? Mat4(glm::mat3(from_z_up({1, 0, 0}), from_z_up({0, 1, 0}), from_z_up({0, 0, 1})))
            : Mat4(1);
    return reader.add_node(*scene->mRootNode, extension_of(path) == ".fbx"
                                                  ? axes_of_fbx(*scene)
                                                  : stand * placement_of(*scene->mRootNode));
}

}  // namespace tw
