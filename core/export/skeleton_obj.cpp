#include "core/export/skeleton_obj.h"

#include "core/export/axes.h"
#include "core/export/rows.h"

namespace tw {
namespace {

struct CentreLines {
    std::vector<Vec3> points;
    std::vector<std::array<std::size_t, 2>> edges;
};

// Each stem's line passes through its nodes and through the feet of its children.
CentreLines centre_lines_of(const Skeleton& tree) {
    struct Stop {
        float arc;
        Vec3 position;
        std::uint32_t child;
    };
    std::vector<std::vector<Stop>> feet(tree.stems.size());
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (stem.parent != kNoStem)
            feet[stem.parent].push_back({stem.attachment, tree.nodes_of(stem)[0].position, index});
    }
    CentreLines lines;
    std::vector<std::size_t> starts(tree.stems.size());
    for (std::size_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        const std::span<const Node> nodes = tree.nodes_of(stem);
        std::vector<Stop> stops = std::move(feet[index]);
        for (const Node& node : nodes.subspan(1))
            stops.push_back({node.arc, node.position, kNoStem});
        std::ranges::stable_sort(stops, {}, &Stop::arc);

        if (stem.parent == kNoStem) lines.points.push_back(nodes[0].position);
        std::size_t last = stem.parent == kNoStem ? lines.points.size() - 1 : starts[index];
        for (const Stop& stop : stops) {
            if (glm::distance(stop.position, lines.points[last]) > 1e-6F * tree.scale) {
                lines.edges.push_back(
                    {std::exchange(last, lines.points.size()), lines.points.size()});
                lines.points.push_back(stop.position);
            }
            if (stop.child != kNoStem) starts[stop.child] = last;
        }
    }
    return lines;
}

}  // namespace

void write_skeleton_obj(const Output& output) {
    const FileAxes axes(output.options, UpAxis::y);
    const CentreLines lines = centre_lines_of(*output.tree.skeleton);
    output.files.add(output.path, fmt::format("# Treewright: {}\no {}_skeleton\n",
                                              axes.description(), output.name()));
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

}  // namespace tw
