#include "core/structure/light_field.h"

#include "core/base/lanes.h"

namespace tw {
namespace {

// Saved trees depend on how this rounds.
void sweep_down(glm::ivec3 size, float brightness, const float* passed, float* light) {
    const std::ptrdiff_t row = size.x;
    const std::ptrdiff_t layer = row * size.z;
    std::vector<float> above(layer, 1);
    std::vector<float> here(layer, 1);
    for (int y = size.y - 1; y >= 0; --y) {
        for (std::ptrdiff_t i = row; i < layer - row; ++i) {
            const float arriving =
                0.2F * (above[i] + above[i - 1] + above[i + 1] + above[i - row] + above[i + row]);
            here[i] = arriving * passed[y * layer + i];
            light[y * layer + i] = brightness * (arriving + here[i]) / 2;
        }
        above.swap(here);
    }
}

}  // namespace

void LightField::shine_down(float brightness) {
    assert(std::ssize(passed) == std::ptrdiff_t{1} * size.x * size.y * size.z);
    light.assign(passed.size(), 0);
    vectorised<sweep_down>(size, brightness, passed.data(), light.data());
}

}  // namespace tw
