#include "core/structure/growth/surroundings.h"

namespace tw::growth {

SkyLight Surroundings::measured_light(Vec3 point) const {
    constexpr float kSmallCell = 0.375F;  // Saved trees depend on it.
    const glm::ivec3 cell = glm::floor(point / kSmallCell);
    const glm::uvec3 name = cell;
    const auto [entry, is_new] = light_.try_emplace(derive(name.x, name.y, name.z));
    if (is_new) entry->second = around_.light_at((Vec3(cell) + 0.5F) * (kSmallCell * unit_));
    return entry->second;
}

// Unless the free space around its ends covers it, a shoot may pass through something thin.
bool Surroundings::blocks(Vec3 from, Vec3 to) const {
    if (is_open_) return false;
    const float length = glm::distance(from, to) * unit_;
    const float at_end = around_.obstacle_distance(to * unit_, length);
    return at_end < 0.2F * length ||
           around_.obstacle_distance(from * unit_, length) + at_end < 1.01F * length;
}

}  // namespace tw::growth
