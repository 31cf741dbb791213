// Reads OBJ files and their materials, through tinyobjloader.
#include <tiny_obj_loader.h>

#include <sstream>

#include "core/base/limits.h"
#include "core/base/params/values.h"
#include "core/files/meshes/mesh_readers.h"

namespace tw {
namespace {

template <int Size>
std::optional<glm::vec<Size, float>> element(const std::vector<float>& values, int index) {
    if (index < 0 || static_cast<std::size_t>(index) >= values.size() / Size) return std::nullopt;
    glm::vec<Size, float> value{};
    for (int i = 0; i < Size; ++i) value[i] = values[index * Size + i];
    return value;
}

// The library takes "1,5" for 1, and "abc" or a missing number for 0.
Result<> check_numbers(std::string_view line) {
    if (!line.starts_with('v')) return {};
    const auto next_word = [&] {
        line = trimmed(line);
        const std::string_view word(
            line.begin(), std::ranges::find_if(line, [](char c) { return c == ' ' || c == '\t'; }));
        line.remove_prefix(word.size());
        return word;
    };
    const std::string_view kind = next_word();
    if (kind != "v" && kind != "vn" && kind != "vt") return {};
    static const ParamSpec kAnyNumber{.range = {-kHuge, kHuge}};
    int count = 0;
    for (std::string_view word = next_word(); !word.empty(); word = next_word(), ++count) {
        if (parse_value(kAnyNumber, word)) continue;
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
    lines.reserve(text.size() + 1);
    std::size_t start = 0;
    for (int number = 0; const std::string_view whole : lines_of(*plain)) {
        ++number;
        const std::string_view line =
            trimmed(whole.find('#') == std::string_view::npos
                        ? whole
                        : whole.substr(0, std::min(whole.find(" #"), whole.find("\t#"))));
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

// The first MTL file that it names and that exists, or else the one of its own name.
Path material_library_of(std::string_view lines, const Path& obj, Warnings& warnings) {
    const std::size_t start = lines.starts_with("mtllib") ? 0 : lines.find("\nmtllib");
    if (start == std::string_view::npos) return {};
    lines = trimmed(lines.substr(start)).substr(std::string_view("mtllib").size());
    const std::string line(trimmed(lines.substr(0, lines.find('\n'))));
    // It may be one name with spaces in it, or several names.
    std::vector<std::string> names{line};
    std::istringstream words(line);
    for (std::string word; names.size() < kMostListItems && words >> word;) names.push_back(word);
    names.push_back(obj.stem().string() + ".mtl");
    for (const std::string& name : names) {
        if (Path file = file_beside(obj, name); is_file(file)) return file;
    }
    warnings.push_back(
        fmt::format("{} has its materials in {:.200}, which is missing. Put that beside it",
                    obj.string(), line));
    return {};
}

ModelMaterial material_of_mtl(const tinyobj::material_t& own, const Path& library) {
    const auto file = [&](const std::string& name, const Path& otherwise) {
        return name.empty() ? otherwise : file_beside(library, name);
    };
    ScanFiles maps = scan_files_of(file(own.diffuse_texname, {}));
    if (own.alpha_texname != own.diffuse_texname)
        maps.opacity = file(own.alpha_texname, maps.opacity);
    maps.normal = file(own.normal_texname, file(own.bump_texname, maps.normal));
    maps.roughness = file(own.roughness_texname, maps.roughness);
    maps.is_gloss = maps.is_gloss && own.roughness_texname.empty();
    return {own.name, colour_of({own.diffuse[0], own.diffuse[1], own.diffuse[2]}), maps};
}

// Makes one point of all the corners that have the same vertex, normal and place.
class ObjPoints {
public:
    ObjPoints(const tinyobj::attrib_t& data, ModelBuilder& builder)
        : data_(data), builder_(builder), latest_(data.vertices.size() / 3) {}

    Result<std::uint32_t> of(const tinyobj::index_t& corner) {
        constexpr int kMostTries = 32;  // Past which a point is only repeated.
        const auto vertex = static_cast<std::size_t>(corner.vertex_index);
        std::size_t at = vertex < latest_.size() ? latest_[vertex] : 0;
        for (int tries = 0; at != 0 && tries < kMostTries; at = known_[at].next, ++tries) {
            if (known_[at].normal == corner.normal_index && known_[at].uv == corner.texcoord_index)
                return known_[at].point;
        }
        const auto position = element<3>(data_.vertices, corner.vertex_index);
        const auto normal = element<3>(data_.normals, corner.normal_index);
        const auto uv = element<2>(data_.texcoords, corner.texcoord_index);
        if (!position || (!normal && corner.normal_index != -1) ||
            (!uv && corner.texcoord_index != -1))
            return fail("a face refers to a vertex, normal or texture coordinate that is missing");
        const Vec3 tint = element<3>(data_.colors, corner.vertex_index).value_or(Vec3(1));
        Result<std::uint32_t> point = builder_.add_point(
            *position, normal, uv, {to_byte(tint.x), to_byte(tint.y), to_byte(tint.z)});
        if (point)
            known_.push_back({corner.normal_index, corner.texcoord_index, *point,
                              std::exchange(latest_[vertex], known_.size())});
        return point;
    }

private:
    struct Known {
        int normal;
        int uv;
        std::uint32_t point;
        std::size_t next;
    };

    const tinyobj::attrib_t& data_;
    ModelBuilder& builder_;
    std::vector<Known> known_ = std::vector<Known>(1);
    std::vector<std::size_t> latest_;  // By vertex, the last of its list in `known_`.
};

Result<> add_obj_faces(const tinyobj::attrib_t& data, std::span<const tinyobj::shape_t> shapes,
                       ModelBuilder& builder) {
    ObjPoints points(data, builder);
    std::vector<std::uint32_t> corners;
    for (const tinyobj::shape_t& shape : shapes) {
        std::span<const tinyobj::index_t> rest = shape.mesh.indices;
        for (std::size_t face = 0; const std::size_t count : shape.mesh.num_face_vertices) {
            corners.clear();
            for (const tinyobj::index_t& corner : rest.first(count)) {
                const Result<std::uint32_t> point = points.of(corner);
                if (!point) return point.error();
                corners.push_back(*point);
            }
            if (Result<> added = builder.add_face(corners, shape.mesh.material_ids[face++]); !added)
                return added;
            rest = rest.subspan(count);
        }
        // Some versions count a face's corners in one byte.
        if (!rest.empty()) return fail("a face has more than 255 corners");
    }
    return {};
}

}  // namespace

Result<> read_obj(std::string_view bytes, const Path& path, const MeshRequest& request,
                  ModelBuilder& builder) {
    if (const std::size_t named = bytes.find("mtllib"); !builder.takes_faces())
        bytes = bytes.substr(0, named == std::string_view::npos ? 0 : bytes.find('\n', named));
    const Result<std::string> lines = checked_lines(bytes);
    if (!lines) return lines.error();
    const Path library =
        request.with_materials ? material_library_of(*lines, path, builder.warnings) : Path();
    if (!library.empty()) builder.files.push_back(library);
    const Result<std::string> library_bytes =
        library.empty() ? std::string() : read_file(library, kMostPresetBytes);
    const Result<std::string_view> described =
        library_bytes ? utf8_text(*library_bytes) : library_bytes.error();
    if (!described) return fail("{}: {}", library.filename().string(), described.error().message);
    std::istringstream library_stream{std::string(*described)};
    tinyobj::MaterialStreamReader library_reader(library_stream);
    std::istringstream stream(*lines);
    tinyobj::attrib_t data;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    if (!tinyobj::LoadObj(&data, &shapes, &materials, &warning, &error, &stream, &library_reader,
                          /*triangulate=*/false)) {
        return fail("{:.200}", trimmed(error));
    }
    // Each has its folder searched for its maps.
    constexpr std::size_t kMostDescribed = 256;
    if (materials.size() > kMostDescribed)
        return fail("{} is past the limit of {} materials", library.filename().string(),
                    kMostDescribed);
    for (const tinyobj::material_t& own : materials)
        builder.materials.push_back(material_of_mtl(own, library));
    return add_obj_faces(data, shapes, builder);
}

}  // namespace tw
