#include "core/structure/environment/body_distance.h"

namespace tw {

float Body::distance_from_whole(Vec3 point) const {
    if (!mesh_)
        return with_distance_of(*this, [&](const auto distance) { return distance(point); });
    using enum TriangleTree::Holes;
    return shape_.scale * mesh_->distance(to_own_axes(point) / shape_.scale,
                                          shape_.holds_crown() ? spanned : open);
}

[[gnu::flatten]] float Body::distance(Vec3 point, float far) const {
    if (shape_.is_touched() && mesh_)
        return nearest(point, far).value_or(Contact{.distance = far}).distance;
    if (!floor_) return distance_from_whole(point);
    const auto& rest = floor_->rest;
    if (!rest) return kHuge;
    const float apart = std::abs(rest->distance(point, TriangleTree::Holes::open));
    const bool is_inside = distance_from_whole(point) < 0 &&
                           point.y > std::max(floor_->height, floor_->height_at(point));
    return is_inside ? -apart : apart;
}

}  // namespace tw
