#include "core/document/crown_shape.h"

#include "core/base/math.h"

namespace tw {
namespace {

float envelope_ratio(const WeberPenn& tree, float ratio) {
    if (ratio < 0 || ratio > 1) return 0;
    const float above_peak = 1 - tree.prune_width_peak;
    if (ratio < above_peak) return std::pow(ratio / above_peak, tree.prune_power_high);
    // The paper, and Arbaro after it, divide by the part above the peak here too, which makes the
    // envelope jump at the peak.
    const float below_peak = tree.arbaro_mode ? above_peak : tree.prune_width_peak;
    constexpr float kWidest = 100;
    return std::min(std::pow(below_peak == 0 ? 1 : (1 - ratio) / below_peak, tree.prune_power_low),
                    kWidest);
}

float flame_ratio(float ratio) {
    return ratio <= 0.7F ? ratio / 0.7F : (1 - ratio) / 0.3F;
}

}  // namespace

float shape_ratio(const WeberPenn& tree, Shape shape, float ratio) {
    switch (shape) {
        case Shape::conical: return tree.arbaro_mode ? ratio : 0.2F + 0.8F * ratio;
        case Shape::spherical: return 0.2F + 0.8F * std::sin(kPi * ratio);
        case Shape::hemispherical: return 0.2F + 0.8F * std::sin(kPi * ratio / 2);
        case Shape::cylindrical: return 1;
        case Shape::tapered_cylindrical: return 0.5F + 0.5F * ratio;
        case Shape::flame: return flame_ratio(ratio);
        case Shape::inverse_conical: return 1 - 0.8F * ratio;
        case Shape::tend_flame: return 0.5F + 0.5F * flame_ratio(ratio);
        case Shape::envelope: return envelope_ratio(tree, ratio);
    }
    return 0;
}

}  // namespace tw
