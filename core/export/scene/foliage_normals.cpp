#include "core/export/scene/foliage_normals.h"

#include "core/base/geometry/flat_part.h"
#include "core/base/geometry/simplify.h"
#include "core/base/jobs.h"

namespace tw {
namespace {

// Out of the dome that holds the crown. Its middle is low, as little light comes from below.
Vec3 out_of_crown(const Box& bounds, Vec3 point) {
    return normalize_or((point - bounds.centre()) / (bounds.size() + 1e-6F) + 0.12F * kUp, kUp);
}

// The way in which more of the sky is seen, which is out of whatever clump is nearest.
Vec3 out_of_clump(const Tree& tree, Vec3 point) {
    const Occlusion& shade = *tree.occlusion;
    const float step = 0.025F * glm::length(tree.geometry.bounds.size());
    Vec3 slope(0);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 along = glm::mat3(step)[axis];
        slope[axis] =
            shade.smooth_openness_at(point + along) - shade.smooth_openness_at(point - along);
    }
    return normalize_or(slope + 0.06F * out_of_crown(tree.geometry.bounds, point), kUp);
}

}  // namespace

Vec3 outward_normal(const Tree& tree, FoliageNormals normals, Vec3 point) {
    return normals == FoliageNormals::clump ? out_of_clump(tree, point)
                                            : out_of_crown(tree.geometry.bounds, point);
}

Part with_foliage_normals(const Tree& tree, const Part& part, FoliageNormals normals, float blend) {
    if (normals == FoliageNormals::own || !part.is_foliage() || part.kind == PartKind::billboard ||
        !part.state.is_two_sided)
        return part;
    Part bent = FlatPart(part).expanded();
    Buffer<Vertex> vertices = bent.mesh->vertices;
    for_each_chunk(vertices.size(), 8192, [&](Chunk chunk) {
        for (Vertex& vertex : std::span(vertices).subspan(chunk.begin, chunk.end - chunk.begin)) {
            const Vec3 out = outward_normal(tree, normals, vertex.position);
            const Vec3 own = unpack(vertex.normal);
            vertex.normal =
                pack(normalize_or(mix(glm::dot(own, out) < 0 ? -own : own, out, blend), out));
        }
    });
    std::vector<std::uint32_t> indices = indices_of(*bent.mesh);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vertex& first = vertices[indices[i]];
        if (glm::dot(glm::cross(vertices[indices[i + 1]].position - first.position,
                                vertices[indices[i + 2]].position - first.position),
                     unpack(first.normal)) < 0)
            std::swap(indices[i + 1], indices[i + 2]);
    }
    bent.mesh = std::make_shared<Mesh>(vertices, indices);
    return bent;
}

}  // namespace tw
