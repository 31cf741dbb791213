#include "core/environment/body_distance.h"

namespace tw {

[[gnu::flatten]] float Body::distance(Vec3 point) const {
    if (mesh_) return mesh_->distance(to_own_axes(point) / shape_.scale) * shape_.scale;
    return with_distance_of(*this, [&](const auto distance) { return distance(point); });
}

}  // namespace tw
