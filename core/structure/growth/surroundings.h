// The obstacles and neighbours that shade and stop a plant.
#pragma once

#include <unordered_map>

#include "core/base/key.h"
#include "core/structure/environment/environment.h"

namespace tw::growth {

// Places are in the plant's own units of length.
class Surroundings {
public:
    Surroundings(const Environment& around, float metres_a_unit)
        : around_(around), unit_(metres_a_unit), is_open_(!around.has_obstacles()) {}

    SkyLight light_at(Vec3 point) const { return is_open_ ? SkyLight() : measured_light(point); }
    bool blocks(Vec3 from, Vec3 to) const;
    // If so, it keeps nothing, and threads may share it.
    bool is_open() const { return is_open_; }

private:
    SkyLight measured_light(Vec3 point) const;

    const Environment& around_;
    float unit_;
    bool is_open_;
    mutable std::unordered_map<Key, SkyLight> light_;  // By cell. Obstacles never move.
};

}  // namespace tw::growth
