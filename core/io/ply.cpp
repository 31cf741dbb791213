#include "core/io/ply.h"

#include <bit>

#include "core/base/text.h"
#include "core/geometry/leaf_instances.h"
#include "core/image/codec.h"
#include "core/io/rows.h"
#include "core/mesh/foliage.h"

namespace tw {
namespace {

static_assert(std::endian::native == std::endian::little);

struct Part {
    FlatCall call;
    const Image* colours;
};

Part part_of(const Tree& tree, DrawCall call) {
    const Texture& texture = *tree.material(call).colour;
    if (call.instances && !call.is_modelled) {
        // The more leaves there are, the plainer each must be for the file to stay usable.
        constexpr std::size_t kPointsInAll = 1'500'000;
        const std::size_t points =
            std::clamp<std::size_t>(kPointsInAll / call.instances->size(), 5, kOutlinePoints);
        call.mesh = std::make_shared<Mesh>(
            leaf_outline_mesh(tree.document, *tree.skeleton, trace_outline(texture, points)));
    }
    // A vertex stands for the whole patch around it, so its colour comes from a blurred level.
    const auto blurred =
        std::ranges::find_if(texture.levels, [](const Image& level) { return level.width <= 32; });
    return {FlatCall(call), blurred == texture.levels.end() ? &texture.levels.back() : &*blurred};
}

std::string header(const Tree& tree, std::span<const Part> parts, bool ascii,
                   std::string_view comments) {
    std::size_t vertices = 0;
    std::size_t faces = 0;
    for (const Part& part : parts) {
        vertices += part.call.corner_count();
        faces += part.call.triangle_count();
    }
    std::string text = fmt::format(
        "ply\nformat {} 1.0\ncomment Treewright {}: metres, Z up\n{}element vertex {}\n",
        ascii ? "ascii" : "binary_little_endian", identifier(tree.document.name), comments,
        vertices);
    for (const char* name : {"x", "y", "z", "nx", "ny", "nz", "s", "t"})
        text += fmt::format("property float {}\n", name);
    for (const char* name : {"red", "green", "blue", "alpha"})
        text += fmt::format("property uchar {}\n", name);
    return text +
           fmt::format("element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
                       faces);
}

void write_vertex(const Part& part, std::size_t index, bool ascii, RowWriter& out) {
    const auto [position, normal, uv] = part.call.corner(index);
    const std::array numbers{position.x, -position.z, position.y, normal.x,
                             -normal.z,  normal.y,    uv.x,       uv.y};
    const Colour colour = part.colours->nearest(glm::fract(uv)).colour;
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

void write_ply(const Tree& tree, const Lod& lod, bool ascii, const Path& path, FileSet& files) {
    std::vector<Part> parts;
    parts.reserve(lod.draw_calls.size());
    for (const DrawCall& call : lod.draw_calls) parts.push_back(part_of(tree, call));
    // Cards are nothing without their picture, so it goes beside the file, named as MeshLab does.
    std::string comments;
    if (const Material& baked = lod.draw_calls.back().baked; baked.colour) {
        const std::string name = companion_stem(path) + ".cards.png";
        files.add(path.parent_path() / name, encode_png(baked.colour->image()));
        comments = fmt::format("comment TextureFile {}\n", name);
    }
    files.add(path, header(tree, parts, ascii, comments));
    for (const Part& part : parts) {
        append_rows(files, part.call.corner_count(), [&](std::size_t index, RowWriter& out) {
            write_vertex(part, index, ascii, out);
        });
    }
    std::size_t first = 0;
    for (const Part& part : parts) {
        append_rows(files, part.call.triangle_count(), [&](std::size_t index, RowWriter& out) {
            write_face(part.call.triangle(index), first, ascii, out);
        });
        first += part.call.corner_count();
    }
}

}  // namespace tw
