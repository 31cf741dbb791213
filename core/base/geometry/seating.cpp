#include "core/base/geometry/seating.h"

namespace tw {
namespace {

// The way from its foot to its tip. A model that lies down points away from its origin.
Vec3 length_axis(const Box& box, Seating seating) {
    constexpr float kLeastUpright = 0.45F;
    const Vec3 size = box.size();
    if (seating == Seating::fruit) return {0, 0, -1};
    if (size.z >= kLeastUpright) return {0, 0, 1};
    const int longest = size.x > size.y ? 0 : 1;
    Vec3 axis(0);
    axis[longest] = box.centre()[longest] > 0.1F ? 1 : -1;
    return axis;
}

}  // namespace

Mesh seated(Mesh model, Seating seating) {
    constexpr float kNear = 0.15F;
    constexpr float kFoot = 0.02F;
    const Vec3 along = length_axis(model.bounds(), seating);
    const Vec3 up = along.z == 0 ? Vec3(0, 0, 1) : kUp;
    const glm::mat3 turn = glm::transpose(glm::mat3(glm::cross(up, along), up, along));
    for (Vertex& vertex : model.vertices) {
        vertex.position = turn * vertex.position;
        if (along.z == 1) continue;
        vertex.normal = pack(turn * unpack(vertex.normal));
        vertex.tangent = pack(turn * unpack(vertex.tangent));
    }
    const Box box = model.bounds();
    const Box around = box.grown(kNear);
    if (seating == Seating::leaf && glm::clamp(Vec3(0), around.lower, around.upper) == Vec3(0))
        return model;
    Box foot;
    for (const Vertex& vertex : model.vertices) {
        if (vertex.position.z <= box.lower.z + kFoot) foot.add(vertex.position);
    }
    for (Vertex& vertex : model.vertices) vertex.position -= Vec3(Vec2(foot.centre()), box.lower.z);
    return model;
}

}  // namespace tw
