#include "core/tree/clearing.h"

#include "core/base/geometry/simplify.h"
#include "core/base/polyline.h"

namespace tw {
namespace {

// To a copy's middle, in the clearing's radii. It is the same for a twig as for its leaves.
constexpr float kShootReach = 0.65F;

// A frond reaches the lens from far off. A whole rosette is too much to hold aside.
bool is_frond(const Part& part, float radius) {
    return part.forms && part.forms->group_reach > 3 * radius &&
           part.mesh->bounds().size().x < part.forms->group_reach / 2;
}

bool comes_within(const Mesh& mesh, const Placement& copy, Vec3 eye, float radius) {
    const Vec3 own = glm::conjugate(unpack(copy.orientation)) * (eye - copy.position) / copy.size;
    return std::ranges::any_of(mesh.vertices, [&](const Vertex& vertex) {
        return glm::distance(vertex.position, own) * copy.size < radius;
    });
}

}  // namespace

Clearing::Clearing(const Skeleton& tree, Vec3 eye, float radius)
    : eye_(eye), radius_(radius), stems_(tree.stems.size()) {
    constexpr float kThickest = 0.025F;  // Of the clearing's radius. Thicker wood does not bend.
    for (std::size_t index = 0; index < stems_.size() && radius > 0; ++index) {
        const Stem& stem = tree.stems[index];
        const std::span<const Node> nodes = tree.nodes_of(stem);
        if (stem.parent == kNoStem || nodes[0].radius > kThickest * radius) continue;
        stems_[index] = stems_[stem.parent];
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            if (distance_to_line(eye, std::array{nodes[i - 1].position, nodes[i].position}) <
                radius)
                stems_[index] = 1;
        }
    }
}

Part Clearing::cleared(Part part) const {
    if (radius_ == 0) return part;
    if (!part.placements) {
        std::vector<std::uint32_t> indices;
        for (std::size_t i = 0; i < part.mesh->index_count(); i += 3) {
            if (!holds_aside(anchor_stem(part.mesh->vertices[part.mesh->index(i)].anchor)))
                indices.insert(indices.end(), {part.mesh->index(i), part.mesh->index(i + 1),
                                               part.mesh->index(i + 2)});
        }
        if (indices.size() < part.mesh->index_count())
            part.mesh = std::make_shared<Mesh>(part_of_mesh(*part.mesh, indices));
        return part;
    }
    const auto kept = std::make_shared<Buffer<Placement>>(*part.placements);
    const float frond_reach = is_frond(part, radius_) ? part.forms->group_reach : 0;
    std::erase_if(*kept, [&](const Placement& copy) {
        if (glm::distance(copy.position, eye_) < frond_reach * copy.size &&
            comes_within(*part.mesh, copy, eye_, 2 * radius_))
            return true;
        const Vec3 middle =
            copy.position + unpack(copy.orientation) * Vec3(0, 0, kShootReach * radius_);
        // A twig that stays keeps the shoots near its tip, or it would end in a bare stump.
        constexpr float kTipFrom = 0.85F;
        const float room =
            anchor_fraction(copy.anchor) > kTipFrom ? kShootReach : 1 + kShootReach / 2;
        return holds_aside(anchor_stem(copy.anchor)) ||
               glm::distance(middle, eye_) < room * radius_;
    });
    part.placements = kept;
    return part;
}

}  // namespace tw
