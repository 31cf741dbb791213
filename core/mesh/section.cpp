#include "core/mesh/section.h"

#include "core/base/trig.h"
#include "core/mesh/bark_plan.h"

namespace tw {
namespace {

Section make_section(std::uint32_t sides, float lobes, float depth) {
    Section section;
    for (std::uint32_t i = 0; i <= sides; ++i) {
        const float angle = kTau * static_cast<float>(i % sides) / static_cast<float>(sides);
        const SinCos around = sin_cos(angle);
        const SinCos lobe = sin_cos(lobes * angle);
        const float radius = std::max(1 + depth * lobe.sin, 0.05F);
        const Vec2 outward(around.cos, around.sin);
        const Vec2 normal =
            outward * radius - Vec2(-around.sin, around.cos) * (depth * lobes * lobe.cos);
        section.spokes.push_back({outward * radius, glm::normalize(normal),
                                  static_cast<float>(i) / static_cast<float>(sides)});
    }
    for (std::uint32_t i = 0; i < sides; ++i) {
        const std::uint32_t above = i + sides + 1;
        section.first_cap.insert(section.first_cap.end(), {i, above, above - 1});
        section.band.insert(section.band.end(), {i, i + 1, above, i + 1, above + 1, above});
        section.last_cap.insert(section.last_cap.end(), {i, i + 1, above});
    }
    return section;
}

}  // namespace

const Section& section_of(const Stem& stem, int sides, Section& spare) {
    static const std::vector<Section> round = [] {
        std::vector<Section> all(kMostRoundSides + 1);
        for (std::uint32_t count = 3; count < all.size(); ++count)
            all[count] = make_section(count, 0, 0);
        return all;
    }();
    if (stem.lobes == 0 || sides < 4 * stem.lobes) return round[sides];
    return spare = make_section(sides, stem.lobes, stem.lobe_depth);
}

}  // namespace tw
