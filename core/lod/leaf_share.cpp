#include "core/lod/leaf_share.h"

namespace tw {

void LeafShare::add(const Material& material, float area) {
    // The first leaves are the canopy's.
    if (leaf_area_ == 0) optics_ = material.leaf_optics.value_or(optics_);
    (material.leaf_optics ? leaf_area_ : wood_area_) += area;
}

std::optional<LeafOptics> LeafShare::optics() const {
    constexpr float kLeastShare = 0.2F;
    if (leaf_area_ <= kLeastShare * (leaf_area_ + wood_area_)) return std::nullopt;
    return optics_;
}

}  // namespace tw
