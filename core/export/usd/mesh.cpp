#include "core/export/usd/mesh.h"

#include "core/export/usd/materials.h"

namespace tw::usd {
namespace {

constexpr std::string_view kAtVertices = " (interpolation = \"vertex\")";

void add_weights(Text& out, const ExportSkin& skin, const FlatPart& flat) {
    constexpr std::string_view kFourAVertex = " (elementSize = 4; interpolation = \"vertex\")";
    out.array(
        "int[] primvars:skel:jointIndices =", 4 * flat.corner_count(),
        [&](std::size_t i, RowWriter& row) {
            row << std::size_t{skin.weights_at(flat.anchor(i / 4)).bones.at(i % 4)};
        },
        kFourAVertex);
    out.array(
        "float[] primvars:skel:jointWeights =", 4 * flat.corner_count(),
        [&](std::size_t i, RowWriter& row) {
            row << Fixed{skin.weights_at(flat.anchor(i / 4)).weights[static_cast<int>(i % 4)], 5};
        },
        kFourAVertex);
}

}  // namespace

void add_mesh(Text& out, const ExportScene& scene, const MeshPrim& mesh) {
    const FlatPart flat(mesh.part);
    const std::size_t corners = flat.corner_count();
    out.open(fmt::format("def Mesh \"{}\"", prim_name(mesh.name)),
             fmt::format("prepend apiSchemas = [\"MaterialBindingAPI\"{}]",
                         mesh.binding == Binding::none ? "" : ", \"SkelBindingAPI\""));
    out.line("rel material:binding = <{}>", material_path(scene, mesh.part.material));
    out.line("uniform token subdivisionScheme = \"none\"");
    if (scene.materials[mesh.part.material].is_two_sided) out.line("uniform bool doubleSided = 1");
    Box bounds;
    for (std::size_t i = 0; i < corners; ++i) bounds.add(flat.corner(i).position);
    out.extent(bounds);
    out.array("int[] faceVertexCounts =", flat.triangle_count(),
              [](std::size_t /*triangle*/, RowWriter& row) { row << '3'; });
    out.array("int[] faceVertexIndices =", flat.triangle_count(),
              [&](std::size_t i, RowWriter& row) {
                  const auto [first, second, third] = flat.triangle(i);
                  row << first << ',' << second << ',' << third;
              });
    out.array("point3f[] points =", corners,
              [&](std::size_t i, RowWriter& row) { tuple<5>(row, flat.corner(i).position); });
    out.array(
        "normal3f[] normals =", corners,
        [&](std::size_t i, RowWriter& row) { tuple<3>(row, flat.corner(i).normal); }, kAtVertices);
    out.array(
        "texCoord2f[] primvars:st =", corners,
        [&](std::size_t i, RowWriter& row) { tuple<5>(row, mesh.colouring.uv(flat.corner(i).uv)); },
        kAtVertices);
    for (int set = 1; set <= scene.extra_uv_sets(); ++set)
        out.array(
            fmt::format("float2[] primvars:st{} =", set), corners,
            [&](std::size_t i, RowWriter& row) {
                const Vec2 data = scene.extra_uv(set, flat, i);
                row << '(' << data.x << ',' << data.y << ')';
            },
            kAtVertices);
    if (mesh.binding == Binding::tree && scene.skin) add_weights(out, *scene.skin, flat);
    if (mesh.binding == Binding::one_bone) {
        out.line("int[] primvars:skel:jointIndices = [0] (interpolation = \"constant\")");
        out.line("float[] primvars:skel:jointWeights = [1] (interpolation = \"constant\")");
    }
    out.close();
}

}  // namespace tw::usd
