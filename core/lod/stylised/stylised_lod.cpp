#include "core/lod/stylised/stylised_lod.h"

#include <numeric>
#include "core/lod/stylised/clump_mesh.h"
#include "core/lod/stylised/clumps.h"
#include "core/lod/stylised/palette.h"
#include "core/structure/ranking.h"
#include "core/wood/tubes/wood_mesher.h"

namespace tw {
namespace {

// Cuts each stem at the last place that a clump needs. Returns which are needed at all.
std::vector<std::uint8_t> cut_back_to(std::span<const Clump> clumps, Skeleton& tree) {
    constexpr float kLeastGirth = 0.3F;  // Of the stem's foot, so that no limb looks frail.
    std::vector<float> ends(tree.stems.size(), -kHuge);
    for (const Clump& clump : clumps) {
        const std::uint32_t stem = anchor_stem(clump.anchor);
        ends[stem] = std::max(ends[stem], anchor_fraction(clump.anchor) * tree.stems[stem].span);
    }
    std::vector<std::uint8_t> kept(tree.stems.size());
    for (std::size_t index = tree.stems.size(); index-- > 0;) {
        Stem& stem = tree.stems[index];
        if (ends[index] == -kHuge) continue;
        kept[index] = 1;
        if (stem.parent != kNoStem)
            ends[stem.parent] = std::max(ends[stem.parent], stem.attachment);
        const std::span<Node> nodes(&tree.nodes[stem.first_node], stem.node_count);
        const float end = std::max(ends[index], mix(nodes[0].arc, nodes[1].arc, 0.5F));
        stem.node_count = place_on<Node>(nodes, end).before + 2;
        nodes[stem.node_count - 1] =
            node_at(nodes, std::max(end, mix(nodes[stem.node_count - 2].arc,
                                             nodes[stem.node_count - 1].arc, 0.2F)));
        for (Node& node : nodes) node.radius = std::max(node.radius, kLeastGirth * nodes[0].radius);
    }
    return kept;
}

// The least that can stand for a trunk: three faces that meet at its tip.
Mesh spike_for(const Skeleton& tree) {
    const std::span<const Node> nodes = tree.nodes_of(tree.stems[0]);
    const float radius = 1.5F * node_at(nodes, 0.15F * nodes.back().arc).radius;
    std::vector<Vertex> vertices{{nodes.back().position,
                                  pack(kUp),
                                  pack(Vec3(1, 0, 0)),
                                  {},
                                  make_anchor(0, nodes.back().arc / tree.stems[0].span)}};
    for (const float bearing : {0.F, 120.F, 240.F})
        vertices.push_back({nodes[0].position + bearing_of(bearing) * radius,
                            pack(bearing_of(bearing)),
                            pack(bearing_of(bearing + 90)),
                            {},
                            make_anchor(0, 0)});
    return {vertices, std::array<std::uint32_t, 9>{0, 1, 2, 0, 2, 3, 0, 3, 1}};
}

Mesh wood_mesh(const Tree& tree, std::size_t budget) {
    constexpr std::size_t kTrianglesAStem = 16;
    constexpr float kCoarsest = 0.1F;
    Skeleton wood = *tree.skeleton;
    std::vector<std::uint8_t> kept = tree.clumps.empty()
                                         ? thickest_stems(wood, 1 + budget / kTrianglesAStem)
                                         : cut_back_to(tree.clumps, wood);
    BarkOptions options = bark_options(tree.document, wood);
    options.kept = kept;
    options.adds_sides_for_lobes = false;
    options.twig_radius = 0;
    options.collar = 0;
    options.weather.reset();
    WoodMesher mesher;
    for (mesher.plan(wood, options); mesher.triangle_count() > budget; mesher.plan(wood, options)) {
        options.tolerance *= 1.12F;
        if (options.tolerance < kCoarsest * wood.scale) continue;
        // Children are last in the list, so they are dropped first.
        options.tolerance = kCoarsest * wood.scale;
        for (std::size_t left = std::ranges::count(kept, 1) * 4 / 5; std::uint8_t& flag : kept) {
            if (left == 0) flag = 0;
            left -= flag;
        }
    }
    const std::vector<Part> parts = mesher.mesh(0, 0);
    Mesh mesh = parts.empty() ? spike_for(wood) : *parts[0].mesh;
    for (Vertex& vertex : mesh.vertices)
        vertex.uv = wood_on_palette(vertex.position.y / (0.3F * wood.scale));
    return mesh;
}

// Each face gets corners of its own. A solid one also gets a single colour.
Mesh faceted(const Mesh& mesh) {
    std::vector<Vertex> vertices;
    for (std::size_t i = 0; i < mesh.index_count(); i += 3) {
        std::array corners{mesh.vertices[mesh.index(i)], mesh.vertices[mesh.index(i + 1)],
                           mesh.vertices[mesh.index(i + 2)]};
        const Vec3 normal = normalize_or(glm::cross(corners[1].position - corners[0].position,
                                                    corners[2].position - corners[0].position),
                                         kUp);
        const Vec2 uv = (corners[0].uv + corners[1].uv + corners[2].uv) / 3.F;
        const bool is_solid =
            corners[0].uv.y == corners[1].uv.y && corners[0].uv.y == corners[2].uv.y;
        for (Vertex& corner : corners) {
            const std::int8_t flutter = corner.tangent[3];
            corner = {corner.position, pack(normal), pack(perpendicular(normal)),
                      is_solid ? uv : corner.uv, corner.anchor};
            corner.tangent[3] = flutter;
            vertices.push_back(corner);
        }
    }
    std::vector<std::uint32_t> indices(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
    return {vertices, indices};
}

}  // namespace

Skeleton stylised_wood(const Tree& tree) {
    Skeleton wood = *tree.skeleton;
    if (tree.clumps.empty()) return wood;
    const std::vector<std::uint8_t> kept = cut_back_to(tree.clumps, wood);
    for (std::size_t index = 0; index < kept.size(); ++index) {
        for (Node& node : std::span(wood.nodes)
                              .subspan(wood.stems[index].first_node, wood.stems[index].node_count))
            node.radius *= kept[index];
    }
    return wood;
}

Lod stylised_lod(const Tree& tree, std::size_t budget) {
    const Stylisation& style = tree.document.style;
    const std::size_t wood_percent = tree.clumps.empty()                    ? 100
                                     : style.foliage == FoliageStyle::tiers ? 8
                                                                            : 22;
    constexpr std::size_t kPlainTrunk = 30;
    Lod detail;
    const auto add = [&](PartKind kind, RenderState state, const Mesh& mesh) {
        if (mesh.triangle_count() > 0)
            detail.parts.push_back({kind, tree.roles.palette, state,
                                    std::make_shared<Mesh>(style.is_flat ? faceted(mesh) : mesh)});
    };
    add(PartKind::wood, {},
        wood_mesh(tree, std::max(budget * wood_percent / 100, std::min(kPlainTrunk, budget / 4))));
    add(PartKind::clumps, style.foliage == FoliageStyle::cards ? kCutOutState : RenderState{},
        clump_mesh(tree.clumps, style, budget - detail.triangle_count()));
    return detail;
}

void stylise(Tree& tree) {
    Geometry& geometry = tree.geometry;
    tree.clumps = clumps_of(geometry.lods[0].parts, *tree.skeleton, tree.document.style);
    geometry.lods[0] = stylised_lod(tree, tree.document.style.triangles);
    for (const Part& part : geometry.lods[0].parts) geometry.bounds.add(part.mesh->bounds());
    for (const Part& part : geometry.lods[0].parts) {
        for (const Vertex& vertex : part.mesh->vertices)
            geometry.radius =
                std::max(geometry.radius, glm::distance(vertex.position, geometry.bounds.centre()));
    }
}

}  // namespace tw
