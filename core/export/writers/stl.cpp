#include "core/export/writers/stl.h"

#include "core/export/writers/axes.h"
#include "core/export/writers/rows.h"

namespace tw {

Result<> write_stl(const ExportScene& scene, const Output& output) {
    const FileAxes axes(output.options, UpAxis::z);
    const FlatPart solid(scene.nodes[0].parts[0]);
    // A header that began with "solid" would be taken for text.
    std::string header =
        fmt::format("{:80.80}", fmt::format("Treewright {}: {}", scene.name, axes.description()));
    const auto count =
        std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(solid.triangle_count()));
    output.files.add(output.path, header.append(count.begin(), count.end()));
    append_rows(
        output.files, solid.triangle_count(), output.progress,
        [&](std::size_t index, RowWriter& out) {
            std::array<Vec3, 3> corners{};
            std::ranges::transform(solid.triangle(index), corners.begin(), [&](std::size_t corner) {
                return axes.point(solid.mesh().vertices[corner].position);
            });
            out.raw(
                normalize_or(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), kUp));
            out.raw(corners);
            out.raw(std::uint16_t{0});
        });
    return {};
}

}  // namespace tw
