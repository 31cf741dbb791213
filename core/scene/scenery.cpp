#include "core/scene/scenery.h"

#include <numeric>

namespace tw {
namespace {

void add_body(const Body& body, std::vector<Vertex>& vertices) {
    for (const Triangle& corners : body.surface()) {
        const Vec3 normal =
            normalize_or(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), kUp);
        for (const Vec3 corner : corners)
            vertices.push_back({corner, pack(normal), pack(perpendicular(normal)), {0, 0}, 0});
    }
}

// A post at each end, and the wires between them.
void add_trellis(const SceneShape& trellis, std::vector<Vertex>& vertices) {
    const float post = 0.012F * std::max(trellis.size.x, trellis.size.y);
    const auto add_bar = [&](Vec3 middle, Vec3 size) {
        add_body({{.position = trellis.position + trellis.rotation() * middle,
                   .size = size,
                   .turn = trellis.turn},
                  nullptr},
                 vertices);
    };
    const float top = trellis.position.y + trellis.size.y / 2;
    for (const float side : {-0.5F, 0.5F})
        add_bar({side * (trellis.size.x + post), top / 2 - trellis.position.y, -post / 2},
                {post, top, post});
    for (int wire = 0; wire < trellis.wires; ++wire)
        add_bar({0, trellis.wire_height(wire), -post / 2}, {trellis.size.x, post / 8, post / 8});
}

}  // namespace

std::shared_ptr<const Mesh> make_scenery(const Environment& around) {
    std::vector<Vertex> vertices;
    for (const Body& body : around.bodies) {
        if (body.shape().shown && body.shape().role == ShapeRole::obstacle)
            add_body(body, vertices);
        if (body.shape().shown && body.shape().role == ShapeRole::trellis)
            add_trellis(body.shape(), vertices);
    }
    std::vector<std::uint32_t> indices(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
    return vertices.empty() ? nullptr : std::make_shared<Mesh>(vertices, indices);
}

}  // namespace tw
