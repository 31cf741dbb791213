#include "core/export/writers/ply.h"

#include <bit>

#include "core/export/writers/axes.h"
#include "core/export/writers/rows.h"

namespace tw {
namespace {

static_assert(std::endian::native == std::endian::little);

struct ColouredPart {
    FlatPart flat;
    const Image* colours;
    std::vector<Vec2> spots;  // In the texture, for each vertex of a copy.
};

ColouredPart coloured(const Part& part, const ExportMaterial& material) {
    ColouredPart own{FlatPart(part), &material.colour.blurred()};
    if (!part.placements) return own;
    // A needle's corners lie on its brown foot, so each takes the middle of one of its faces.
    const Mesh& mesh = own.flat.mesh();
    own.spots.resize(mesh.vertices.size());
    for (std::size_t i = 0; i < mesh.index_count(); ++i) {
        Vec2& spot = own.spots[mesh.index(i)] = Vec2(0);
        for (std::size_t corner = i - i % 3; corner < i - i % 3 + 3; ++corner)
            spot += mesh.vertices[mesh.index(corner)].uv / 3.F;
    }
    return own;
}

std::string header(const Output& output, const std::string& tree_name, const FileAxes& axes,
                   std::span<const ColouredPart> parts, std::string_view comments) {
    std::size_t vertices = 0;
    std::size_t faces = 0;
    for (const ColouredPart& part : parts) {
        vertices += part.flat.corner_count();
        faces += part.flat.triangle_count();
    }
    std::string text =
        fmt::format("ply\nformat {} 1.0\ncomment Treewright {}: {}\n{}element vertex {}\n",
                    output.options.ascii ? "ascii" : "binary_little_endian", tree_name,
                    axes.description(), comments, vertices);
    for (const char* name : {"x", "y", "z", "nx", "ny", "nz", "s", "t"})
        text += fmt::format("property float {}\n", name);
    for (const char* name : {"red", "green", "blue", "alpha"})
        text += fmt::format("property uchar {}\n", name);
    return text +
           fmt::format("element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
                       faces);
}

void write_vertex(const ColouredPart& part, std::size_t index, const FileAxes& axes, bool ascii,
                  RowWriter& out) {
    const Corner corner = part.flat.corner(index);
    const Vec3 position = axes.point(corner.position);
    const Vec3 normal = axes.direction(corner.normal);
    const Vec2 uv = corner.uv;
    const std::array numbers{position.x, position.y, position.z, normal.x,
                             normal.y,   normal.z,   uv.x,       uv.y};
    const std::size_t count = part.spots.size();
    const Vec2 spot = count == 0 ? uv : part.flat.pose(index / count).uv(part.spots[index % count]);
    const Colour colour = part.colours->nearest(glm::fract(spot)).colour;
    if (!ascii) {
        out.raw(numbers);
        out.raw(Pixel{colour, 255});
        return;
    }
    for (const float number : numbers) out << number << ' ';
    for (const std::size_t channel : {colour.r, colour.g, colour.b}) out << channel << ' ';
    out << "255\n";
}

void write_face(const std::array<std::size_t, 3>& corners, std::size_t first, bool ascii,
                RowWriter& out) {
    out << (ascii ? '3' : '\3');
    for (const std::size_t corner : corners) {
        if (ascii) out << ' ' << first + corner;
        if (!ascii) out.raw(static_cast<std::uint32_t>(first + corner));
    }
    if (ascii) out << '\n';
}

}  // namespace

Result<> write_ply(const ExportScene& scene, const Output& output) {
    const FileAxes axes(output.options, UpAxis::z);
    const bool ascii = output.options.ascii;
    std::vector<ColouredPart> parts;
    parts.reserve(scene.nodes[0].parts.size());
    for (const Part& part : scene.nodes[0].parts)
        parts.push_back(coloured(part, scene.materials[part.material]));

    // Cards are nothing without their picture, so it goes beside the file, named as MeshLab does.
    std::string comments;
    const std::vector<Part>& own = scene.nodes[0].parts;
    if (const auto baked = std::ranges::find_if(own, &Part::is_baked); baked != own.end()) {
        ExportImage cards = scene.materials[baked->material].colour;
        cards.name = "cards";
        output.add_companion(cards.file_name(output.path), output.encode({&cards, 1})[0]);
        comments = fmt::format("comment TextureFile {}\n", cards.file_name(output.path));
    }
    output.files.add(output.path, header(output, scene.name, axes, parts, comments));
    const Progress each = output.progress.part(0.5 / static_cast<double>(parts.size()));
    for (const ColouredPart& part : parts) {
        append_rows(output.files, part.flat.corner_count(), each,
                    [&](std::size_t index, RowWriter& out) {
                        write_vertex(part, index, axes, ascii, out);
                    });
    }
    std::size_t first = 0;
    for (const ColouredPart& part : parts) {
        append_rows(output.files, part.flat.triangle_count(), each,
                    [&](std::size_t index, RowWriter& out) {
                        write_face(part.flat.triangle(index), first, ascii, out);
                    });
        first += part.flat.corner_count();
    }
    return {};
}

}  // namespace tw
