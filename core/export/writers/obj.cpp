#include "core/export/writers/obj.h"

#include <future>

#include "core/base/jobs.h"
#include "core/export/writers/axes.h"
#include "core/export/writers/rows.h"

namespace tw {
namespace {

constexpr int kDecimalsOfNormals = 3;

enum class Pairing : std::uint8_t { alone, first, second };

// For the triangles of one copy. Tubes list each quad as two in a row: a b c, then b d c. So does a
// fan, all the way round, so each is paired only once.
std::vector<Pairing> pair_triangles(const FlatPart& part) {
    std::vector<Pairing> pairs(part.triangle_count() / std::max<std::size_t>(part.copies(), 1));
    for (std::size_t index = 0; index + 1 < pairs.size(); ++index) {
        const std::array<std::size_t, 3> one = part.triangle(index);
        const std::array<std::size_t, 3> next = part.triangle(index + 1);
        if (next[0] != one[1] || next[2] != one[2]) continue;
        pairs[index] = Pairing::first;
        pairs[++index] = Pairing::second;
    }
    return pairs;
}

// The numbers that the next rows of each kind will have.
struct Counts {
    std::size_t positions = 1;
    std::size_t uvs = 1;
    std::size_t normals = 1;
};

void write_uv(Vec2 uv, RowWriter& out) {
    constexpr int kDecimals = 5;
    out << "vt " << Fixed{uv.x, kDecimals} << ' ' << Fixed{uv.y, kDecimals} << '\n';
}

void write_vector(std::string_view kind, Vec3 vector, int decimals, RowWriter& out) {
    out << kind;
    for (int axis = 0; axis < 3; ++axis) out << ' ' << Fixed{vector[axis], decimals};
    out << '\n';
}

// `refer(corner)` gives the numbers of its position, its place in the texture and its normal.
template <class Refer>
void write_faces(const FlatPart& part, bool quads, const Output& output, const Progress& progress,
                 Refer refer) {
    const std::vector<Pairing> pairs = quads ? pair_triangles(part) : std::vector{Pairing::alone};
    append_rows(
        output.files, part.triangle_count(), progress, [&](std::size_t index, RowWriter& out) {
            const auto write_corner = [&](std::size_t corner) {
                const Counts numbers = refer(corner);
                out << ' ' << numbers.positions << '/' << numbers.uvs << '/' << numbers.normals;
            };
            const Pairing pairing = quads ? pairs[index % pairs.size()] : Pairing::alone;
            if (pairing == Pairing::second) return;
            const std::array<std::size_t, 3> corners = part.triangle(index);
            out << 'f';
            write_corner(corners[0]);
            write_corner(corners[1]);
            if (pairing == Pairing::first) write_corner(part.triangle(index + 1)[1]);
            write_corner(corners[2]);
            out << '\n';
        });
}

void write_part(const FlatPart& part, bool quads, Counts& next, const Output& output,
                const Progress& progress) {
    const FileAxes axes(output.options, UpAxis::y);
    append_rows(output.files, part.corner_count(), progress.part(0.7),
                [&](std::size_t index, RowWriter& out) {
                    const auto [position, normal, uv] = part.corner(index);
                    out << "v " << axes.point(position) << '\n';
                    write_uv(uv, out);
                    write_vector("vn", axes.direction(normal), kDecimalsOfNormals, out);
                });
    const auto after = [first = next](std::size_t corners) {
        return Counts{first.positions + corners, first.uvs + corners, first.normals + corners};
    };
    write_faces(part, quads, output, progress.part(0.3), after);
    next = after(part.corner_count());
}

// Many copies share their normals and their places in the texture. Those come first in the file,
// where their numbers are short.
class SharedRows {
public:
    SharedRows(std::span<const Part> parts, const Output& output, Counts& next) : output_(output) {
        const FileAxes axes(output.options, UpAxis::y);
        append_rows(output.files, kDirections, {}, [&](std::size_t index, RowWriter& out) {
            write_vector("vn", axes.direction(direction_numbered(index)), kDecimalsOfNormals, out);
        });
        std::vector<Vec2> uvs;
        for (const Part& part : parts) {
            const FlatPart flat(part);
            for (std::size_t i = 0; part.placements && i < flat.mesh().vertices.size(); ++i) {
                const Vec2 uv = flat.mesh().vertices[i].uv;
                if (!first_of_uv_.try_emplace({uv.x, uv.y}, 1 + uvs.size()).second) continue;
                for (std::uint32_t colouring = 0; colouring < kColourings; ++colouring)
                    uvs.push_back(atlas_corner({.random_bits = colouring}) + uv / 2.F);
            }
        }
        append_rows(output.files, uvs.size(), {},
                    [&](std::size_t index, RowWriter& out) { write_uv(uvs[index], out); });
        next = {1, 1 + uvs.size(), 1 + kDirections};
    }

    void write_copies(const Part& part, Counts& next, const Progress& progress) const {
        const FileAxes axes(output_.options, UpAxis::y);
        const FlatPart flat(part);
        const int decimals = decimals_for(part, axes);
        Buffer<std::uint16_t> normals(flat.corner_count());
        append_rows(output_.files, flat.corner_count(), progress.part(0.5),
                    [&](std::size_t index, RowWriter& out) {
                        const Corner corner = flat.corner(index);
                        write_vector("v", axes.point(corner.position), decimals, out);
                        normals[index] = number_of(corner.normal);
                    });
        std::vector<std::size_t> uvs;
        for (const Vertex& vertex : flat.mesh().vertices)
            uvs.push_back(first_of_uv_.at({vertex.uv.x, vertex.uv.y}));
        write_faces(flat, false, output_, progress.part(0.5), [&](std::size_t corner) {
            const Placement& copy = (*part.placements)[corner / uvs.size()];
            return Counts{next.positions + corner,
                          uvs[corner % uvs.size()] + copy.random_bits % kColourings,
                          std::size_t{1} + normals[corner]};
        });
        next.positions += flat.corner_count();
    }

private:
    static constexpr std::uint32_t kColourings = 4;
    // A grid on an octahedron, whose numbers have four digits. It is out by a degree on average.
    static constexpr std::size_t kSide = 99;
    static constexpr std::size_t kDirections = kSide * kSide;

    static Vec2 folded(Vec2 at) {
        return {std::copysign(1 - std::abs(at.y), at.x), std::copysign(1 - std::abs(at.x), at.y)};
    }
    static Vec3 direction_numbered(std::size_t number) {
        const Vec2 at = 2.F * Vec2(number % kSide, number / kSide) / float{kSide - 1} - 1.F;
        const float height = 1 - std::abs(at.x) - std::abs(at.y);
        return glm::normalize(Vec3(height < 0 ? folded(at) : at, height));
    }
    static std::uint16_t number_of(Vec3 direction) {
        const Vec2 at = Vec2(direction) /
                        (std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z));
        const Vec2 cell = ((direction.z < 0 ? folded(at) : at) + 1.F) / 2.F * float{kSide - 1};
        return round_to_int(cell.x) + kSide * round_to_int(cell.y);
    }
    // For six figures across the plant, and at least to a tenth of a millimetre.
    static int decimals_for(const Part& part, const FileAxes& axes) {
        constexpr Vec2 kLeastAndMost(0.01F, 50);
        float reach = kLeastAndMost.x;
        for (const Placement& copy : *part.placements)
            reach = std::max(reach, std::min(glm::length(copy.position), kLeastAndMost.y));
        return static_cast<int>(std::ceil(5 - std::log10(axes.point(Vec3(reach)).x)));
    }

    const Output& output_;
    std::map<std::pair<float, float>, std::size_t> first_of_uv_;
};

// oak.obj and oak.OBJ can share a folder, and must not share their materials.
std::string mtl_name(const Path& path) {
    return companion_name(path.extension() == ".obj" ? path.stem() : path.filename()) + ".mtl";
}

// `images` gets those that the text names.
std::string mtl_text(const ExportScene& scene, const Output& output,
                     std::vector<ExportImage>& images) {
    const auto file_of = [&](const ExportImage& image) {
        return output.name_of(images.emplace_back(image));
    };
    std::string text = "# Treewright\n";
    for (const ExportMaterial& material : scene.materials) {
        // Blender takes an ambient colour for metal, and ignores Kd once there is a texture.
        // Godot takes its metalness from the later of Ns and Ks.
        text += fmt::format("\nnewmtl {}\nKd 1 1 1\nNs 10\nKs 0 0 0\nd 1\nillum 2\nmap_Kd {}\n",
                            material.name, file_of(material.colour));
        if (material.is_cut_out)
            text += fmt::format("map_d {}\n", file_of(material.colour.opacity()));
        if (material.roughness_map)
            text += fmt::format("map_Pr {}\n", file_of(*material.roughness_map));
        if (material.height) text += fmt::format("disp {}\n", file_of(*material.height));
        // Blender knows only map_Bump. Others take that for a height, and prefer norm.
        if (material.normal)
            text += fmt::format("norm {0}\nmap_Bump -bm 1 {0}\n", file_of(*material.normal));
    }
    return text;
}

void write_surfaces(const ExportScene& scene, const Output& output) {
    output.files.append(fmt::format("mtllib {}\n", mtl_name(output.path)));
    std::vector<ExportImage> images;
    const std::string materials = mtl_text(scene, output, images);
    images = output.unwritten(images);
    // Writing rows leaves a core idle for much of the time.
    std::future<std::vector<std::string>> encoding =
        std::async(thread_count() > 1 ? std::launch::async : std::launch::deferred,
                   [&] { return output.encode(images); });
    const std::vector<Part>& parts = scene.nodes[0].parts;
    double triangles = 0;
    for (const Part& part : parts) triangles += static_cast<double>(part.triangle_count());
    Counts next;
    std::optional<SharedRows> shared;
    if (scene.has_many_copies) shared.emplace(parts, output, next);
    for (const Part& part : parts) {
        output.files.append(
            fmt::format("o {0}\nusemtl {0}\ns 1\n", scene.materials[part.material].name));
        const Progress progress =
            output.progress.part(0.8 * static_cast<double>(part.triangle_count()) / triangles);
        if (shared && part.placements)
            shared->write_copies(part, next, progress);
        else
            write_part(FlatPart(part),
                       output.options.quads && !part.is_foliage() && !part.placements, next, output,
                       progress);
    }
    const std::vector<std::string> pngs = encoding.get();
    for (std::size_t index = 0; index < images.size(); ++index)
        output.add_companion(output.name_of(images[index]), pngs[index]);
    output.add_companion(mtl_name(output.path), materials);
    output.progress.advance(0.2);
}

void write_lines(const CentreLines& lines, const std::string& name, const Output& output) {
    const FileAxes axes(output.options, UpAxis::y);
    output.files.append(fmt::format("o {}_skeleton\n", name));
    append_rows(output.files, lines.points.size(), output.progress.part(0.7),
                [&](std::size_t index, RowWriter& out) {
                    out << "v " << axes.point(lines.points[index]) << '\n';
                });
    // Blender 3.4 reads only the first two points of a longer line.
    append_rows(output.files, lines.edges.size(), output.progress.part(0.3),
                [&](std::size_t index, RowWriter& out) {
                    out << "l " << lines.edges[index][0] + 1 << ' ' << lines.edges[index][1] + 1
                        << '\n';
                });
}

}  // namespace

Result<> write_obj(const ExportScene& scene, const Output& output) {
    output.files.add(output.path, fmt::format("# Treewright: {}\n",
                                              FileAxes(output.options, UpAxis::y).description()));
    scene.centre_lines ? write_lines(*scene.centre_lines, scene.name, output)
                       : write_surfaces(scene, output);
    return {};
}

}  // namespace tw
