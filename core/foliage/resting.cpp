#include "core/foliage/resting.h"

namespace tw {

void rest_on_ground(MeshDraft& draft, std::size_t first, const OrganPose& organ) {
    constexpr float kBuriedFoot = 0.3F;  // Of its length.
    constexpr float kMostTurn = 1.2F;    // In radians.
    const std::span<Vertex> vertices = std::span(draft.vertices).subspan(first);
    const Vec3 out = normalize_or((organ.along - organ.up) * Vec3(1, 1, 0), {1, 0, 0});
    const float height = std::max(organ.foot.z, 0.F);
    float turn = 0;
    for (const Vertex& vertex : vertices) {
        const Vec2 arm(glm::dot(vertex.position - organ.foot, out), vertex.position.z - height);
        const float reach = glm::length(arm);
        if (vertex.position.z < 0 && reach > std::max(kBuriedFoot * organ.length, height))
            turn = std::max(turn, -std::asin(height / reach) - std::atan2(arm.y, arm.x));
    }
    if (turn == 0) return;
    const Quat raising = glm::angleAxis(std::min(turn, kMostTurn), Vec3(out.y, -out.x, 0));
    for (Vertex& vertex : vertices) {
        vertex.position = organ.foot + raising * (vertex.position - organ.foot);
        for (auto* way : {&vertex.normal, &vertex.tangent}) {
            const std::int8_t fourth = (*way)[3];
            *way = pack(raising * unpack(*way));
            (*way)[3] = fourth;
        }
    }
}

}  // namespace tw
