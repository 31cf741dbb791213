#include "core/io/obj.h"

#include "core/base/jobs.h"
#include "core/base/text.h"
#include "core/geometry/leaf_instances.h"
#include "core/image/codec.h"
#include "core/io/rows.h"

namespace tw {
namespace {

std::string_view part_name(const DrawCall& call) {
    constexpr std::array kNames{"bark", "twig_bark", "leaves", "cluster_leaves",
                                "billboard_leaves"};
    return kNames.at(static_cast<std::size_t>(call.state.surface));
}

float rounded(float value, float steps) {
    return std::round(value * steps) / steps + 0.F;  // Adding zero clears the sign of -0.
}

// `first` is the number of the call's first vertex in the file.
void write_call(const FlatCall& call, std::size_t first, FileSet& files) {
    append_rows(files, call.corner_count(), [&](std::size_t index, RowWriter& out) {
        const auto [position, normal, uv] = call.corner(index);
        out << "v " << position.x << ' ' << position.y << ' ' << position.z;
        out << "\nvt " << rounded(uv.x, 1e5F) << ' ' << rounded(uv.y, 1e5F);
        out << "\nvn " << rounded(normal.x, 1e3F) << ' ' << rounded(normal.y, 1e3F) << ' '
            << rounded(normal.z, 1e3F) << '\n';
    });
    append_rows(files, call.triangle_count(), [&](std::size_t index, RowWriter& out) {
        out << 'f';
        for (const std::size_t corner : call.triangle(index)) {
            out << ' ';
            const char* start = out.end();
            out << first + corner;
            const std::string_view number(start, out.end());
            out << '/' << number << '/' << number;
        }
        out << '\n';
    });
}

void write_materials(const Tree& tree, const Lod& lod, const Path& path, FileSet& files) {
    struct Picture {
        std::string name;
        const Image* image;
        bool is_opaque;
        std::string png;
    };
    std::vector<Picture> pictures;
    std::string text = "# Treewright\n";
    for (const DrawCall& call : lod.draw_calls) {
        const Material& material = tree.material(call);
        const std::string stem = fmt::format("{}.{}", companion_stem(path), part_name(call));
        // Blender takes an ambient colour for metal, and ignores Kd once there is a texture.
        text +=
            fmt::format("\nnewmtl {}_{}\nKd 1 1 1\nKs 0 0 0\nNs 10\nd 1\nillum 2\nmap_Kd {}.png\n",
                        identifier(tree.document.name), part_name(call), stem);
        pictures.push_back({stem + ".png", &material.colour->image(), false});
        if (call.state.alpha_test) text += fmt::format("map_d {}.png\n", stem);
        if (!material.normal) continue;
        text += fmt::format("map_Bump -bm 1 {}_normal.png\n", stem);
        pictures.push_back({stem + "_normal.png", &material.normal->image(), true});
    }
    for_each_chunk(pictures.size(), 1, [&](Chunk one) {
        Picture& picture = pictures[one.index];
        // A baked normal map keeps depth in its alpha, which others would take for transparency.
        picture.png =
            picture.is_opaque ? encode_png(opaque(*picture.image)) : encode_png(*picture.image);
    });
    for (const Picture& picture : pictures)
        files.add(path.parent_path() / picture.name, picture.png);
    files.add(path.parent_path() / (companion_stem(path) + ".mtl"), text);
}

}  // namespace

void write_obj(const Tree& tree, const Lod& lod, const Path& path, FileSet& files) {
    files.add(path,
              fmt::format("# Treewright: metres, Y up\nmtllib {}.mtl\n", companion_stem(path)));
    std::size_t first = 1;
    for (const DrawCall& call : lod.draw_calls) {
        files.append(fmt::format("o {0}_{1}\nusemtl {0}_{1}\ns 1\n", identifier(tree.document.name),
                                 part_name(call)));
        const FlatCall flat(call);
        write_call(flat, first, files);
        first += flat.corner_count();
    }
    if (!files.failed()) write_materials(tree, lod, path, files);
}

}  // namespace tw
