#include "core/tree/plain_mesh.h"

#include "core/base/geometry/flat_part.h"

namespace tw {

void PlainMesh::add(const Part& part, std::span<const Sway> sways, float scale) {
    const FlatPart flat(part);
    const std::size_t first = vertices.size();
    for (std::size_t i = 0; i < flat.corner_count(); ++i) {
        const Corner corner = flat.corner(i);
        PlainVertex vertex{
            corner.position * scale, corner.normal, flat.tangent(i), corner.uv, 0, 0};
        for (Anchor anchor = flat.anchor(i); anchor_stem(anchor) != kNoStem;) {
            const Sway& sway = sways[anchor_stem(anchor)];
            const float along = anchor_fraction(anchor);
            vertex.wind_strength += wind_lean(sway.flexibility) * along *
                                    glm::distance(corner.position, sway.pivot) * scale;
            vertex.wind_phase += along * (sway.phase - kPi) / 2;
            anchor = sway.parent;
        }
        vertices.push_back(vertex);
    }
    for (std::size_t i = 0; i < flat.triangle_count(); ++i) {
        for (const std::size_t index : flat.triangle(i))
            indices.push_back(static_cast<int>(first + index));
    }
}

Vec3 middle_of(const Placement& leaf, const Part& part, const Box& blade) {
    if (part.state.facing != Facing::fixed) return leaf.position;
    return leaf.position + unpack(leaf.orientation) * blade.centre() * leaf.size;
}

}  // namespace tw
