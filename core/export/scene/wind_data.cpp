#include "core/export/scene/wind_data.h"

namespace tw {

WindData::WindData(std::span<const Sway> sways, Scene weather)
    : sways_(sways), weather_(std::move(weather)) {
    for (const Sway& sway : sways) {
        const Vec3 far = glm::abs(sway.pivot);
        reach_ = std::max({reach_, far.x, far.y, far.z});
    }
}

WindUniforms WindData::uniforms() const {
    return {{"wind", {weather_.wind.x, weather_.wind.y, weather_.wind.z}},
            {"wind_gusts", {weather_.gusts}},
            {"wind_tempo", {weather_.wind_tempo}},
            {"wind_reach", {reach_}}};
}

std::array<Vec2, WindData::kSets> WindData::at(Anchor anchor) const {
    std::array<Vec2, kSets> sets{};
    for (; anchor_stem(anchor) != kNoStem; anchor = sways_[anchor_stem(anchor)].parent) {
        const Sway& sway = sways_[anchor_stem(anchor)];
        // Each is a whole number of 24 bits, which a float holds exactly.
        const float motion = std::round(sway.phase / kPhaseStep) +
                             64 * std::round(sway.flexibility / kWindFlexibilityStep) +
                             16384 * std::round(1023 * anchor_fraction(anchor));
        const Vec3 pivot = glm::round(sway.pivot / reach_ * 127.F) + 128.F;
        sets = {Vec2(motion, pivot.x + 256 * pivot.y + 65536 * pivot.z), sets[0], sets[1]};
    }
    return sets;
}

}  // namespace tw
