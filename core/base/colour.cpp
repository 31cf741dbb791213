#include "core/base/colour.h"

#include <cmath>

namespace tw {

// The transfer functions are those of IEC 61966-2-1, tabulated.
SrgbTables::SrgbTables() {
    for (std::size_t i = 0; i < linear.size(); ++i) {
        const float x = static_cast<float>(i) / 255;
        linear[i] = x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F);
    }
    for (std::size_t i = 0; i < encoded.size(); ++i) {
        const float x = static_cast<float>(i) / kSteps;
        const float value = x <= 0.0031308F ? 12.92F * x : 1.055F * std::pow(x, 1 / 2.4F) - 0.055F;
        encoded[i] = static_cast<std::uint8_t>(std::lround(value * 255));
    }
}

}  // namespace tw
