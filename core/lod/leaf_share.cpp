#include "core/lod/leaf_share.h"

namespace tw {

void LeafShare::add(const Material& material, float area) {
    (material.leaf_optics ? leaf_area_ : wood_area_) += area;
    optics_ = material.leaf_optics.value_or(optics_);
}

std::optional<LeafOptics> LeafShare::optics() const {
    constexpr float kLeastShare = 0.2F;
    if (leaf_area_ <= kLeastShare * (leaf_area_ + wood_area_)) return std::nullopt;
    return optics_;
}

}  // namespace tw
