// A blade's colour through the year, from its pigments.
#pragma once

#include "core/foliage/layer_spec.h"

namespace tw {

// A leaf's texture holds these, two by two.
enum class Colouring : std::uint8_t { usual, sun, shade, waxy };
inline constexpr int kColourings = 4;

// Absorbances add, so colours multiply. The artist's summer colour is the blade with all of its
// chlorophyll. Without that it would show the yellow of its carotenoids, or in autumn its second
// colour, and at last the brown of its tannins.
class Pigments {
public:
    Pigments(const LayerSpec& layer, Vec3 summer, Colouring colouring);

    // `exposure` is from 0 at the part of the blade that stays green longest, to 1.
    Vec3 colour_at(float exposure) const {
        return colours_[static_cast<std::size_t>(saturate(exposure) * (kSteps - 0.5F))];
    }

private:
    static constexpr std::size_t kSteps = 64;
    std::array<Vec3, kSteps> colours_{};
};

}  // namespace tw
