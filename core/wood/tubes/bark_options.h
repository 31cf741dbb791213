// How finely stems are meshed, and which of them.
#pragma once

#include <span>

#include "core/base/geometry/part.h"
#include "core/document/document.h"
#include "core/wood/bark/bark_weather.h"

namespace tw {

struct BarkOptions {
    float tolerance;     // How far the surface may stray from the true one, in metres.
    float least_radius;  // Thinner stems are drawn this thick.
    std::span<const std::uint8_t> kept;  // By stem; all are if this is empty.
    float collar;
    float cap_depth;  // In trunk radii.
    BarkLayout layout;
    float twig_radius;
    bool adds_sides_for_lobes = true;
    bool keeps_width = false;  // A tube of few sides swells until it looks as wide as its circle.
    bool joins_stems = true;   // With collars, rims and rounded corners.
    std::optional<BarkWeather> weather;
    std::span<const float> tolerances;  // By stem, in place of the one. It may be empty.

    float tolerance_of(std::size_t stem) const {
        return tolerances.empty() ? tolerance : tolerances[stem];
    }
};

BarkOptions bark_options(const Document& document, const Skeleton& tree);

}  // namespace tw
