#include "core/stylised/stylised_lod.h"

#include <numeric>
#include "core/mesh/tube_mesher.h"
#include "core/skeleton/ranking.h"
#include "core/stylised/clump_mesh.h"
#include "core/stylised/palette.h"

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

Mesh wood_mesh(const Tree& tree, std::size_t budget) {
    constexpr std::size_t kTrianglesAStem = 16;
    constexpr float kCoarsest = 0.1F;
    Skeleton wood = *tree.skeleton;
    std::vector<std::uint8_t> kept = tree.clumps.empty()
                                         ? thickest_stems(wood, 1 + budget / kTrianglesAStem)
                                         : cut_back_to(tree.clumps, wood);
    BarkOptions options = bark_options(tree.document, wood);
    options.kept = kept;
    options.lobed = false;
    options.twig_radius = 0;
    options.collar = 0;
    const std::unique_ptr<WoodMesher> mesher = make_tube_mesher();
    for (mesher->plan(wood, options); mesher->triangle_count() > budget;
         mesher->plan(wood, options)) {
        options.tolerance *= 1.12F;
        if (options.tolerance < kCoarsest * wood.scale) continue;
        // Children come last, and go first.
        options.tolerance = kCoarsest * wood.scale;
        for (std::size_t left = std::ranges::count(kept, 1) * 4 / 5; std::uint8_t& flag : kept) {
            if (left == 0) flag = 0;
            left -= flag;
        }
    }
    const std::vector<Part> parts = mesher->mesh(0, 0);
    Mesh mesh = parts.empty() ? Mesh() : *parts[0].mesh;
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

Lod stylised_lod(const Tree& tree, std::size_t budget) {
    const Stylisation& style = tree.document.style;
    const std::size_t wood_percent = tree.clumps.empty()                    ? 100
                                     : style.foliage == FoliageStyle::tiers ? 8
                                                                            : 22;
    constexpr std::size_t kLeastForWood = 12;
    Lod detail;
    const auto add = [&](PartKind kind, RenderState state, const Mesh& mesh) {
        if (mesh.triangle_count() > 0)
            detail.parts.push_back({kind, tree.roles.palette, state,
                                    std::make_shared<Mesh>(style.is_flat ? faceted(mesh) : mesh)});
    };
    add(PartKind::wood, {}, wood_mesh(tree, std::max(budget * wood_percent / 100, kLeastForWood)));
    add(PartKind::clumps, style.foliage == FoliageStyle::cards ? kCutOutState : RenderState{},
        clump_mesh(tree.clumps, style, budget - detail.triangle_count()));
    return detail;
}

}  // namespace tw
