#include "core/foliage/blades/pigments.h"

namespace tw {
namespace {

constexpr Vec3 kCarotenoids{0.36F, 0.33F, 0.03F};
constexpr Vec3 kTannins{0.195F, 0.084F, 0.03F};
constexpr float kLackInSpring = 0.38F;

// All at full variation.
struct Upbringing {
    float chlorophyll;
    Vec3 tint;
    Vec3 autumn_tint;
    float lead;  // How much earlier than the rest it turns.
};
constexpr std::array<Upbringing, kColourings> kUpbringings{
    {{1, {1, 1, 1}, {1, 1, 1}, 0},
     {0.76F, {1, 1, 1}, {1.1F, 0.8F, 1}, 0.2F},
     {1.2F, {1, 1, 1}, {1, 1.5F, 0.9F}, -0.28F},
     {1, {0.9F, 1, 1.35F}, {0.85F, 0.6F, 0.7F}, 0.08F}}};

Vec3 absorbance_of(Vec3 colour) {
    return -glm::log(glm::max(colour, 1e-4F));
}

}  // namespace

Pigments::Pigments(const LayerSpec& layer, Vec3 summer, Colouring colouring) {
    const Upbringing& grown = kUpbringings.at(static_cast<std::size_t>(colouring));
    const float variation = layer.look.variation;
    const Vec3 own = summer * mix(Vec3(1), grown.tint, variation);
    if (!is_green(layer.organ.kind)) {
        colours_.fill(own * (1 - variation * (grown.chlorophyll - 1)));
        return;
    }
    const Season& season = layer.life;
    const Vec3 autumn = absorbance_of(to_linear(layer.look.autumn_colour) *
                                      mix(Vec3(1), grown.autumn_tint, variation));
    // A leaf that is already paler than its carotenoids has little chlorophyll to lose.
    const Vec3 bare = absorbance_of(
        glm::max(kCarotenoids * Vec3(1, std::min(2 * own.y / (own.x + 1e-4F), 1.F), 1), own));
    const float chlorophyll =
        mix(1.F, grown.chlorophyll, variation) * (1 - kLackInSpring * season.spring);
    for (std::size_t step = 0; step < kSteps; ++step) {
        const float exposure = static_cast<float>(step) / (kSteps - 1);
        const float age = season.autumn * (1 + grown.lead) * mix(0.45F, 1.5F, exposure);
        const Vec3 green = mix(bare, absorbance_of(own), chlorophyll - 0.1F * (exposure - 0.5F));
        const Vec3 turned =
            mix(green, mix(bare, autumn, smoothstep(0, 0.4F, age)), smoothstep(0.05F, 0.5F, age));
        colours_.at(step) =
            glm::exp(-mix(turned, absorbance_of(kTannins), 0.85F * smoothstep(0.65F, 1.15F, age)));
    }
}

}  // namespace tw
