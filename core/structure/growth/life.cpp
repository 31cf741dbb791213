#include "core/structure/growth/life.h"

// Height follows Mitscherlich's curve, H = full * (1 - exp(-age / years_to_mature)). It and the
// trunk's curve are fitted to the USDA Urban Tree Database (McPherson, van Doorn and Peper 2016).
// Saved trees depend on every number here.
namespace tw::growth {
namespace {

float drawn_up(const Growth& growth) {
    return 1 + 0.3F * growth.architecture.crowding;
}

}  // namespace

float end_of_flush(const Growth& growth, float age) {
    constexpr float kPaceOfVeteran = 0.075F;
    return age + kFlush / (drawn_up(growth) * (1 - growth.maturity_at(age)) + kPaceOfVeteran);
}

float trunk_radius(const Growth& growth, float age) {
    constexpr float kYearsToHalfPace = 7;  // In the years that it takes to mature.
    const Architecture& form = growth.architecture;
    // A seedling has too few leaves to thicken at the full pace.
    const float years = age * (age + 1) / (age + 3);
    return growth.generation_radius * years /
           (1 + years / (kYearsToHalfPace * growth.years_to_mature())) *
           (1 - 0.35F * form.crowding) / std::pow(static_cast<float>(form.stems), 0.4F);
}

CrownSize::CrownSize(const Growth& growth, float age) {
    const Architecture& form = growth.architecture;
    const float maturity = growth.maturity_at(age);
    const float adulthood = smoothstep(0.15F, 0.85F, maturity);
    const float spread = form.spreading * growth.antiquity_at(age) * (1 - form.crowding);
    const float open_height = growth.years_to_mature() * maturity;
    height = open_height * drawn_up(growth);
    bole = growth.clear_trunk *
           std::min(height / std::max(3 * growth.clear_trunk, growth.years_to_mature() / 2), 1.F);
    base = std::max(
        0.75F * bole,
        height * adulthood * mix(form.crown_base, std::max(form.crown_base, 0.6F), form.crowding));
    widest = mix(base, height, mix(std::min(form.widest_at, 0.3F), form.widest_at, adulthood));
    const float adult_width = form.width * (1 + spread) * (1 - 0.45F * form.crowding);
    radius =
        open_height / 2 * mix(std::sqrt(0.4F * form.width), adult_width, adulthood) + 0.3F * kFlush;
    power = std::exp2(2 * mix(std::min(form.roundness, 0.3F), form.roundness, adulthood) +
                      0.6F * spread);
}

}  // namespace tw::growth
