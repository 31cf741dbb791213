#include "core/structure/environment/body.h"

namespace tw {
namespace {

// The radius and height of each ring of a form, from below, in halves of its size.
std::vector<Vec2> profile_of(ShapeForm form) {
    if (form == ShapeForm::cone) return {{0, -1}, {1, -1}, {0, 1}};
    const float rim = form == ShapeForm::box ? std::numbers::sqrt2_v<float> : 1;
    if (form != ShapeForm::sphere) return {{0, -1}, {rim, -1}, {rim, 1}, {0, 1}};
    constexpr int kRings = 20;
    std::vector<Vec2> rings;
    for (int ring = 0; ring <= kRings; ++ring) {
        const float angle = kPi * static_cast<float>(ring) / kRings;
        rings.emplace_back(std::sin(angle), -std::cos(angle));
    }
    return rings;
}

}  // namespace

Body::Body(SceneShape shape, std::shared_ptr<const TriangleTree> mesh)
    : shape_(std::move(shape)), mesh_(std::move(mesh)), rotation_(shape_.rotation()) {
    if (shape_.role == ShapeRole::trellis) shape_.form = ShapeForm::box;
    if (!mesh_) shape_.scale = 1;
    const Vec3 size = own_bounds().size() * shape_.scale;
    girth_ = cube_root(size.x * size.y * size.z) / (shape_.has_wires() ? 2.F : 1.F);
    for (int corner = 0; corner < 8; ++corner) bounds_.add(to_scene(own_bounds().corner(corner)));
}

void Body::part_from_floor() {
    constexpr float kAbove = 0.05F;
    if (shape_.role != ShapeRole::obstacle || bounds_.distance_to({0, bounds_.centre().y, 0}) > 0)
        return;
    std::optional<Floor> floor = find_floor(surface());
    // The underside of a solid is no floor.
    if (floor && distance({0, floor->height + kAbove, 0}) >= 0)
        floor_ = std::make_shared<Floor>(std::move(*floor));
}

Box Body::own_bounds() const {
    return mesh_ ? mesh_->bounds() : Box{-shape_.size / 2.F, shape_.size / 2.F};
}

Vec3 Body::to_scene(Vec3 own) const {
    return shape_.position + rotation_ * own * shape_.scale;
}

std::vector<Triangle> Body::surface() const {
    std::vector<Triangle> triangles = mesh_ ? mesh_->triangles() : std::vector<Triangle>();
    const std::vector<Vec2> rings = mesh_ ? std::vector<Vec2>() : profile_of(shape_.form);
    const int sides = shape_.form == ShapeForm::box ? 4 : 40;
    const auto at = [&](std::size_t ring, int side) {
        const float angle = kTau * (static_cast<float>(side) + 0.5F) / static_cast<float>(sides);
        return Vec3(rings[ring].x * std::sin(angle), rings[ring].y,
                    rings[ring].x * std::cos(angle)) *
               shape_.size / 2.F;
    };
    for (std::size_t ring = 1; ring < rings.size(); ++ring) {
        for (int side = 0; side < sides; ++side) {
            triangles.push_back({at(ring - 1, side), at(ring - 1, side + 1), at(ring, side + 1)});
            triangles.push_back({at(ring - 1, side), at(ring, side + 1), at(ring, side)});
        }
    }
    for (Triangle& triangle : triangles) {
        for (Vec3& corner : triangle) corner = to_scene(corner);
    }
    return triangles;
}

}  // namespace tw
