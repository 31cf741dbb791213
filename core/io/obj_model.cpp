#include "core/io/obj_model.h"

#include <tiny_obj_loader.h>

#include <map>
#include <optional>
#include <sstream>

#include "core/base/limits.h"
#include "core/io/inputs.h"
#include "core/mesh/outline.h"
#include "core/params/values.h"

namespace tw {
namespace {

template <int Size>
std::optional<glm::vec<Size, float>> element(const std::vector<float>& values, int index) {
    if (index < 0 || static_cast<std::size_t>(index) >= values.size() / Size) return std::nullopt;
    glm::vec<Size, float> value{};
    for (int i = 0; i < Size; ++i) {
        value[i] = values[index * Size + i];
        if (!(std::abs(value[i]) < 1e15F)) return std::nullopt;
    }
    return value;
}

Vec3 to_leaf_axes(Vec3 v) {
    return {-v.x, v.z, v.y};
}

class ModelBuilder {
public:
    ModelBuilder(tinyobj::attrib_t data, std::size_t most_triangles)
        : data_(std::move(data)), most_triangles_(most_triangles) {}

    // The library's own triangulation gets concave quads wrong.
    Result<> add_face(std::span<const tinyobj::index_t> corners, int material) {
        constexpr std::size_t kMostCorners = 256;
        if (corners.size() > kMostCorners)
            return fail("a face has more than {} corners", kMostCorners);
        std::vector<std::uint32_t> face;
        for (const tinyobj::index_t& corner : corners) {
            const Result<std::uint32_t> vertex = vertex_of(corner);
            if (!vertex) return vertex.error();
            face.push_back(*vertex);
        }
        Vec3 facing(0);
        for (std::size_t i = 0; i < face.size(); ++i) {
            facing += glm::cross(points_[face[i]].position,
                                 points_[face[(i + 1) % face.size()]].position);
        }
        const Vec3 normal = normalize_or(facing, kUp);
        const Vec3 x = perpendicular(normal);
        std::vector<Vec2> flat;
        for (const std::uint32_t vertex : face) {
            Point& point = points_[vertex];
            if (!point.has_normal) point.normal += facing;
            flat.emplace_back(glm::dot(point.position, x),
                              glm::dot(point.position, glm::cross(normal, x)));
        }
        for (const std::uint32_t corner : triangulate(flat)) indices_.push_back(face[corner]);
        material_of_.resize(indices_.size() / 3, material);
        if (material_of_.size() > most_triangles_)
            return fail("it is past the limit of {} triangles", most_triangles_);
        return {};
    }

    Result<std::vector<Triangle>> triangles() const {
        if (indices_.empty()) return fail("it has no faces");
        if (glm::length(box_.centre()) + box_.radius() > kMostReach)
            return fail("it reaches past the limit of {} km", kMostReach / 1000);
        std::vector<Triangle> all(indices_.size() / 3);
        // The change of axes is its own inverse.
        for (std::size_t i = 0; i < indices_.size(); ++i)
            all[i / 3][i % 3] = to_leaf_axes(points_[indices_[i]].position);
        return all;
    }

    Result<Model> finish() const {
        if (indices_.empty()) return fail("it has no faces");
        const float longest = std::max({box_.size().x, box_.size().y, box_.size().z});
        if (longest < 1e-12F) return fail("its vertices are all at one point");
        if (glm::length(box_.centre()) > 1000 * longest)
            return fail(
                "it lies over 1,000 times its size from its origin, by which it would hang");
        std::vector<Vertex> vertices;
        for (const Point& point : points_) {
            const Vec3 within =
                (point.position - box_.lower) / glm::max(box_.size(), longest * 1e-6F);
            const Vec3 normal = normalize_or(point.normal, kUp);
            const Vec2 uv = point.uv.value_or(Vec2(1 - within.x, within.z));
            vertices.push_back(
                {point.position / longest, pack(normal), pack(perpendicular(normal)), uv, 0});
        }
        return Model{Mesh(vertices, indices_), material_of_};
    }

private:
    struct Point {
        Vec3 position;
        Vec3 normal;
        bool has_normal;
        std::optional<Vec2> uv;
    };

    Result<std::uint32_t> vertex_of(const tinyobj::index_t& corner) {
        const auto [entry, added] = known_.try_emplace(
            {corner.vertex_index, corner.normal_index, corner.texcoord_index}, points_.size());
        if (!added) return entry->second;
        const auto position = element<3>(data_.vertices, corner.vertex_index);
        const auto normal = element<3>(data_.normals, corner.normal_index);
        const auto uv = element<2>(data_.texcoords, corner.texcoord_index);
        if (!position || (!normal && corner.normal_index != -1) ||
            (!uv && corner.texcoord_index != -1)) {
            return fail(
                "a face refers to a vertex, normal or texture coordinate that is missing or not a "
                "number");
        }
        points_.push_back({to_leaf_axes(*position), to_leaf_axes(normal.value_or(Vec3(0))),
                           normal.has_value(), uv});
        box_.add(points_.back().position);
        return entry->second;
    }

    tinyobj::attrib_t data_;
    std::size_t most_triangles_;
    std::vector<int> material_of_;
    std::map<std::array<int, 3>, std::uint32_t> known_;
    std::vector<Point> points_;
    std::vector<std::uint32_t> indices_;
    Box box_;
};

// The library takes "1,5" for 1, and "abc" or a missing number for 0.
Result<> check_numbers(std::string_view line) {
    if (!line.starts_with('v')) return {};
    std::istringstream words{std::string(line)};
    std::string kind;
    words >> kind;
    if (kind != "v" && kind != "vn" && kind != "vt") return {};
    int count = 0;
    for (std::string word; words >> word; ++count) {
        if (parse_value({.range = {-kHuge, kHuge}}, word)) continue;
        return fail("'{:.60}' is not a number with a point before any decimals", word);
    }
    if (count < (kind == "vt" ? 1 : 3)) return fail("{} has too few numbers", kind);
    return {};
}

// The library knows no byte order mark, comment after a face, or line that a backslash continues.
Result<std::string> checked_lines(std::string_view text) {
    const Result<std::string_view> plain = utf8_text(text);
    if (!plain) return plain.error();
    std::string lines;
    std::size_t start = 0;
    for (int number = 0; const std::string_view whole : lines_of(*plain)) {
        ++number;
        const std::string_view line =
            trimmed(whole.substr(0, std::min(whole.find(" #"), whole.find("\t#"))));
        lines += line;
        if (line.ends_with('\\') && !line.starts_with('#')) {
            lines.back() = ' ';
            continue;
        }
        if (Result<> sound = check_numbers(std::string_view(lines).substr(start)); !sound)
            return fail("line {}: {}", number, sound.error().message);
        lines += '\n';
        start = lines.size();
    }
    return lines;
}

// `library` is the MTL file, or empty.
Result<ModelBuilder> read_faces(std::string_view text, const Path& library,
                                std::size_t most_triangles,
                                std::vector<tinyobj::material_t>& materials) {
    const Result<std::string> bytes =
        library.empty() ? std::string() : read_file(library, kMostLeafMeshBytes);
    const Result<std::string_view> described = bytes ? utf8_text(*bytes) : bytes.error();
    if (!described) return fail("{}: {}", library.filename().string(), described.error().message);
    std::istringstream library_stream{std::string(*described)};
    tinyobj::MaterialStreamReader library_reader(library_stream);
    const Result<std::string> lines = checked_lines(text);
    if (!lines) return lines.error();
    std::istringstream stream(*lines);
    tinyobj::attrib_t data;
    std::vector<tinyobj::shape_t> shapes;

    std::string warning;
    std::string error;
    if (!tinyobj::LoadObj(&data, &shapes, &materials, &warning, &error, &stream, &library_reader,
                          /*triangulate=*/false)) {
        return fail("{:.200}", trimmed(error));
    }
    ModelBuilder builder(std::move(data), most_triangles);
    for (const tinyobj::shape_t& shape : shapes) {
        std::span<const tinyobj::index_t> rest = shape.mesh.indices;
        for (std::size_t face = 0; const std::size_t count : shape.mesh.num_face_vertices) {
            if (Result<> added =
                    builder.add_face(rest.first(count), shape.mesh.material_ids[face++]);
                !added)
                return added.error();
            rest = rest.subspan(count);
        }
        // Some versions count a face's corners in one byte.
        if (!rest.empty()) return fail("a face has more than 255 corners");
    }
    return builder;
}

Result<Model> read_model(std::string_view text, const Path& library, std::size_t most_triangles) {
    std::vector<tinyobj::material_t> materials;
    const Result<ModelBuilder> faces = read_faces(text, library, most_triangles, materials);
    Result<Model> model = faces ? faces->finish() : faces.error();
    if (!model) return model;
    const auto file = [&](const std::string& name) {
        return name.empty() ? Path() : file_named_in(library, name);
    };
    for (const tinyobj::material_t& own : materials) {
        const Vec3 diffuse(own.diffuse[0], own.diffuse[1], own.diffuse[2]);
        model->materials.push_back(
            {own.name, to_srgb(glm::any(glm::isnan(diffuse)) ? Vec3(1) : diffuse),
             file(own.diffuse_texname), file(own.alpha_texname),
             file(own.normal_texname.empty() ? own.bump_texname : own.normal_texname),
             file(own.roughness_texname)});
    }
    return model;
}

}  // namespace

Result<Model> load_model(const Path& path) {
    const Result<std::string> text = read_file(path, kMostLeafMeshBytes);
    if (!text) return text.error();
    Result<Model> model = read_model(*text, material_library_of(path), kMostShootMeshTriangles);
    if (!model) return fail("cannot read {}: {}", path.string(), model.error().message);
    return model;
}

Result<std::vector<Triangle>> load_triangles(const Path& path) {
    const Result<std::string> text = read_file(path, kMostShapeBytes);
    if (!text) return text.error();
    std::vector<tinyobj::material_t> ignored;
    const Result<ModelBuilder> faces = read_faces(*text, {}, kMostShapeTriangles, ignored);
    Result<std::vector<Triangle>> triangles = faces ? faces->triangles() : faces.error();
    if (!triangles) return fail("cannot read {}: {}", path.string(), triangles.error().message);
    return triangles;
}

Result<Mesh> read_leaf_model(std::string_view text) {
    Result<Model> model = read_model(text, {}, kMostLeafMeshTriangles);
    if (!model) return model.error();
    // A leaf has only its quarter of the texture.
    for (Vertex& vertex : model->mesh.vertices) vertex.uv = glm::clamp(vertex.uv, 0.F, 1.F);
    return std::move(model->mesh);
}

Result<Mesh> load_leaf_model(const Path& path) {
    const Result<std::string> text = read_file(path, kMostLeafMeshBytes);
    if (!text) return text.error();
    Result<Mesh> model = read_leaf_model(*text);
    if (!model) return fail("cannot read {}: {}", path.string(), model.error().message);
    return model;
}

}  // namespace tw
