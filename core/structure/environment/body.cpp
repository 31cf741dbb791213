#include "core/structure/environment/body.h"
#include "core/structure/environment/modelled_forms.h"

namespace tw {

Body::Body(SceneShape shape, std::shared_ptr<const TriangleTree> mesh,
           std::shared_ptr<const ShapeMesh> looks)
    : shape_(std::move(shape)),
      mesh_(std::move(mesh)),
      looks_(std::move(looks)),
      rotation_(shape_.rotation()) {
    if (shape_.role == ShapeRole::trellis) shape_.form = ShapeForm::box;
    if (shape_.is_force()) shape_.form = ShapeForm::sphere;
    if (!shape_.is_mesh() || !mesh_) shape_.scale = 1;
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

std::optional<Contact> Body::in_scene(std::optional<Contact> own) const {
    if (!own) return own;
    return Contact{to_scene(own->point), rotation_ * own->normal, own->distance * shape_.scale};
}

std::optional<Contact> Body::nearest(Vec3 point, float reach) const {
    if (bounds_.distance_to(point) > reach) return std::nullopt;
    return in_scene(mesh_->nearest(to_own_axes(point) / shape_.scale, reach / shape_.scale));
}

std::optional<Contact> Body::first_hit(Vec3 from, Vec3 way, float reach) const {
    return in_scene(
        mesh_->first_hit(to_own_axes(from) / shape_.scale, unturn_ * way, reach / shape_.scale));
}

Vec3 Body::force_at(Vec3 point, int level) const {
    constexpr float kFullWithin = 0.35F;  // Of its reach.
    constexpr float kCalmWithin = 0.12F;  // So that stems do not circle its very middle.
    if (!shape_.is_force() || level < shape_.least_level || level > shape_.most_level)
        return Vec3(0);
    const float out = glm::length(to_own_axes(point) * 2.F / shape_.size);
    const Vec3 inward = shape_.position - point;
    const Vec3 axis = rotation_ * normalize_or(shape_.direction, Vec3(0));
    const Vec3 pull = shape_.role == ShapeRole::twist ? glm::cross(inward, axis) : inward;
    const Vec3 way = shape_.role == ShapeRole::direction
                         ? axis
                         : pull / std::max(glm::length(pull), kCalmWithin * girth_ / 2);
    return way * (shape_.strength * smoothstep(1, kFullWithin, out));
}

std::vector<Triangle> Body::surface() const {
    std::vector<Triangle> triangles =
        mesh_ ? mesh_->triangles() : faces_of_form(shape_.form, shape_.size);
    for (Triangle& triangle : triangles) {
        for (Vec3& corner : triangle) corner = to_scene(corner);
    }
    return triangles;
}

}  // namespace tw
