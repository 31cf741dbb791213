#include "core/environment/body.h"

namespace tw {
namespace {

// `beyond` is how far a point is past each of a box's faces.
template <class Vector>
float distance_from_faces(Vector beyond) {
    float deepest = beyond[0];
    for (int axis = 1; axis < Vector::length(); ++axis) deepest = std::max(deepest, beyond[axis]);
    return glm::length(glm::max(beyond, 0.F)) + std::min(deepest, 0.F);
}

// To first order, which is exact on the surface.
template <class Vector>
float distance_from_ellipse(Vector point, Vector radii) {
    point += 1e-6F * radii;
    const float out = glm::length(point / radii);
    return out * (out - 1) / (glm::length(point / (radii * radii)) + 1e-20F);
}

float distance_from_cone(Vec3 point, Vec3 half) {
    const float radius = std::min(half.x, half.z);
    const Vec2 at(glm::length(Vec2(point.x / half.x, point.z / half.z)) * radius, point.y);
    const Vec2 rim(radius, -half.y);
    const auto from = [&](Vec2 end) {
        return glm::distance(at, mix(rim, end, share_nearest(at, rim, end)));
    };
    const float apart = std::min(from({0, half.y}), from({0, -half.y}));
    return at.y > -half.y && at.x < radius * (half.y - at.y) / (2 * half.y) ? -apart : apart;
}

// Foliage stands in a band on each wire, with air between the bands.
float distance_from_tiers(const SceneShape& trellis, Vec3 point) {
    const float space = trellis.size.y / static_cast<float>(trellis.wires);
    const float nearest = std::clamp((point.y + trellis.size.y / 2) / space - 0.1F, 0.F,
                                     static_cast<float>(trellis.wires - 1));
    const float above = point.y - trellis.wire_height(static_cast<int>(nearest)) - 0.13F * space;
    return distance_from_faces(
        Vec2(distance_from_ellipse(Vec2(above, point.z), Vec2(0.3F * space, trellis.size.z / 2)),
             std::abs(point.x) - trellis.size.x / 2));
}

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

Box Body::own_bounds() const {
    return mesh_ ? mesh_->bounds() : Box{-shape_.size / 2.F, shape_.size / 2.F};
}

Vec3 Body::to_scene(Vec3 own) const {
    return shape_.position + rotation_ * own * shape_.scale;
}

[[gnu::flatten]] float Body::distance(Vec3 point) const {
    Vec3 own = point - shape_.position;
    if (rotation_ != Quat(1, 0, 0, 0)) own = glm::conjugate(rotation_) * own;
    if (mesh_) return mesh_->distance(own / shape_.scale) * shape_.scale;
    if (shape_.has_wires()) return distance_from_tiers(shape_, own);
    const Vec3 half = shape_.size / 2.F;
    switch (shape_.form) {
        case ShapeForm::sphere: return distance_from_ellipse(own, half);
        case ShapeForm::cone: return distance_from_cone(own, half);
        case ShapeForm::cylinder:
            return distance_from_faces(
                Vec2(distance_from_ellipse(Vec2(own.x, own.z), Vec2(half.x, half.z)),
                     std::abs(own.y) - half.y));
        case ShapeForm::box: break;
    }
    return distance_from_faces(glm::abs(own) - half);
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
