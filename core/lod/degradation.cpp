#include "core/lod/degradation.h"

#include <numeric>

#include <utility>
#include "core/base/geometry/flat_part.h"
#include "core/document/season.h"

namespace tw {
namespace {

constexpr std::size_t kStemGroup = 16;
constexpr std::size_t kLeafGroup = 4;

// Walks one list's items twice: first to count them, then to say which are drawn.
template <class Walk>
void thin_stems(const std::array<float, 3>& shares, Walk walk) {
    std::array<std::size_t, 3> totals{};
    walk([&](const Stem& stem) {
        ++totals[std::min<int>(stem.level, 2)];
        return false;
    });
    std::array<std::size_t, 3> seen{};
    walk([&](const Stem& stem) {
        const int list = std::min<int>(stem.level, 2);
        return is_drawn(seen[list]++, totals[list], kStemGroup, shares[list]);
    });
}

// An item is the band of triangles between two rings.
Part thinned_bark(const Skeleton& skeleton, Part part, const std::array<float, 3>& shares) {
    const Mesh& mesh = *part.mesh;
    std::vector<std::uint32_t> indices;
    thin_stems(shares, [&](auto next_is_drawn) {
        Anchor band = ~Anchor{0};
        bool drawn = false;
        for (std::size_t i = 0; i < mesh.index_count(); i += 3) {
            const Anchor anchor = mesh.vertices[mesh.index(i)].anchor;
            if (std::exchange(band, anchor) != anchor)
                drawn = next_is_drawn(skeleton.stems[anchor_stem(anchor)]);
            if (drawn)
                indices.insert(indices.end(),
                               {mesh.index(i), mesh.index(i + 1), mesh.index(i + 2)});
        }
    });
    part.mesh = std::make_shared<Mesh>(mesh.vertices, indices);
    return part;
}

Part loose_vertices(PartKind kind, MaterialIndex material, Primitive primitive,
                    std::span<const Vertex> vertices) {
    std::vector<std::uint32_t> indices(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
    return {kind,
            material,
            {.is_two_sided = true, .primitive = primitive},
            std::make_shared<Mesh>(vertices, indices)};
}

Part stem_lines(const Skeleton& skeleton, MaterialIndex material,
                const std::array<float, 3>& shares) {
    std::vector<Vertex> ends;
    thin_stems(shares, [&](auto next_is_drawn) {
        for (std::uint32_t index = 0; index < skeleton.stems.size(); ++index) {
            const Stem& stem = skeleton.stems[index];
            const std::span<const Node> nodes = skeleton.nodes_of(stem);
            for (std::size_t i = 1; i < nodes.size(); ++i) {
                if (!next_is_drawn(stem)) continue;
                const Vec3 normal =
                    perpendicular(normalize_or(nodes[i].position - nodes[i - 1].position, kUp));
                for (const Node& node : nodes.subspan(i - 1, 2))
                    ends.push_back({.position = node.position,
                                    .normal = pack(normal),
                                    .anchor = make_anchor(index, node.arc / stem.span)});
            }
        }
    });
    return loose_vertices(PartKind::wood, material, Primitive::lines, ends);
}

void add_thinned_leaves(Part part, const Degradation& shares, Lod& lod) {
    const FlatPart flat(part);
    const Vec3 middle = flat.mesh().bounds().centre();
    auto polygons = std::make_shared<Buffer<Placement>>();
    std::vector<Vertex> points;
    for (std::size_t i = 0; i < part.copies(); ++i) {
        const Placement& leaf = (*part.placements)[i];
        if (is_drawn(i, part.copies(), kLeafGroup, shares.leaf_polygons)) polygons->push_back(leaf);
        if (!is_drawn(i, part.copies(), kLeafGroup, shares.leaf_points)) continue;
        const Pose pose = flat.pose(i);
        points.push_back({.position = pose.position + pose.rotation * middle * pose.size,
                          .normal = pack(pose.rotation * kUp),
                          .anchor = leaf.anchor});
    }
    part.placements = polygons;
    lod.parts.push_back(part);
    lod.parts.push_back(loose_vertices(PartKind::organs, part.material, Primitive::points, points));
}

}  // namespace

float calibrated_range(float range, int picture_height, float field_of_view) {
    return range * (1000 / static_cast<float>(picture_height)) * (field_of_view / 60);
}

Degradation degradation_at(float calibrated, const Document& document) {
    const Season season = season_of(document);
    const bool spring = season.spring > 0.5F;
    // Stems are given up sooner where leaves hide them.
    const float s = spring || season.kept < 0.5F ? 1 : 0.5F;
    const float d = spring ? 100 : 200;
    const float r = calibrated;
    const auto below = [&](float limit, float share) { return r < limit ? saturate(share) : 0; };
    return {
        .stem_polygons = {below(800, 1.5F - r / 600), below(200 * s, 1.5F - r / 600),
                          saturate(2 - r / (50 * s))},
        .stem_lines = {r < 100 ? 0.F : 1.F,
                       below(2000 * s, 2.2F - 1.2F * std::pow(r / (200 * s), 0.3F)),
                       saturate(2 - std::sqrt(r / (100 * s)))},
        .leaf_polygons = saturate(4.F / 3 - r / (0.75F * d)),
        // The paper's text keeps one point a group, and its table half of one.
        .leaf_points = std::clamp(1.5F - r / (2 * d), 0.5F / kLeafGroup, 1.F),
    };
}

bool is_drawn(std::size_t item, std::size_t items, std::size_t group_size, float share) {
    const float each = share * static_cast<float>(group_size);
    const auto whole = static_cast<std::size_t>(each);
    const float with_one_more = static_cast<float>(items) / static_cast<float>(group_size) *
                                (each - static_cast<float>(whole));
    const std::size_t group = item / group_size;
    return item % group_size < whole + (static_cast<float>(group) < with_one_more ? 1 : 0);
}

Lod degraded(const Tree& tree, const Degradation& shares) {
    Lod lod;
    for (const Part& part : tree.geometry.lods[0].parts) {
        if (part.placements) {
            add_thinned_leaves(part, shares, lod);
        } else {
            lod.parts.push_back(thinned_bark(*tree.skeleton, part, shares.stem_polygons));
        }
    }
    lod.parts.push_back(stem_lines(*tree.skeleton, tree.roles.old_bark, shares.stem_lines));
    return lod;
}

}  // namespace tw
