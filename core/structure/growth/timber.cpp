#include "core/structure/growth/timber.h"

#include "core/structure/growth/life.h"

namespace tw::growth {

Timber::Timber(const Growth& growth, const Stage& stage)
    : growth_(growth), stage_(stage), wood_(stage.shoots.size()), load_(stage.shoots.size()) {
    // Shed wood still counts for thickness, so nothing ever gets thinner.
    for (std::size_t index = stage.shoots.size(); index-- > 1;)
        wood_[stage.shoots[index].parent] += wood_[index] += stage.grown(stage.shoots[index]);
    for (std::size_t place = stage.living.size(); place-- > 1;) {
        const std::uint32_t index = stage.living[place];
        load_[stage.shoots[index].parent] += load_[index] += stage.grown(stage.shoots[index]);
    }
    if (growth.architecture.is_on) fit_taper();
}

// A species has its trunk's girth from its age, and thins from there to twigs of a true size.
void Timber::fit_taper() {
    constexpr float kTwigOfShoot = 0.0055F;  // Its radius, by the length of a year's growth.
    stem_wood_ = std::max(wood_[0] / static_cast<float>(growth_.architecture.stems), 1e-6F);
    const float radius = trunk_radius(growth_, stage_.age);
    trunk_girth_ = radius / growth_.generation_radius;
    taper_ = std::clamp(
        std::log(radius / (kTwigOfShoot * growth_.habit.segment_length)) / std::log(stem_wood_ + 2),
        0.3F, 0.56F);
}

// By the pipe model (Shinozaki et al. 1964), a stem's section is
// about the sum of those that it feeds.
float Timber::girth_of(std::uint32_t index) const {
    if (growth_.architecture.is_on)
        return trunk_girth_ *
               std::pow(stage_.age_of(stage_.shoots[index]) / stage_.age, 1 - growth_.pipe_model) *
               std::pow(wood_[index] / stem_wood_, taper_ * growth_.pipe_model);
    return std::pow(stage_.age_of(stage_.shoots[index]), 1 - growth_.pipe_model) *
           std::pow(0.55F * std::pow(wood_[index], 0.44F), growth_.pipe_model);
}

// A shoot droops by what it carries for its girth.
float Timber::droop_of(std::uint32_t index, float length, float girth) const {
    const int level = stage_.plant.branches[stage_.shoots[index].branch].level;
    // A species' twigs are finer than TreeLib's, and would bend further for the same setting.
    const float stiffness = growth_.architecture.is_on ? 3 : 1;
    const float sag = level == 0 ? 0 : growth_.habit_at(level).sag / stiffness;
    return sag == 0
               ? kRigid
               : std::min(0.2F * sag * length * std::sqrt(load_[index]) / std::pow(girth, 1.3F),
                          0.9F);
}

}  // namespace tw::growth
