// How old the bark is at each place on a tree, and what has grown on it there.
#pragma once

#include "core/base/geometry/weathering.h"
#include "core/structure/environment/brush_cover.h"
#include "core/structure/skeleton.h"
#include "core/wood/bark/bark_layout.h"

namespace tw {

// How far the bark has gone to each of these from the one before, from 0 to 1.
struct BarkAge {
    float limb = 0;
    float trunk = 0;
    float foot = 0;
    float dead = 0;

    // Weathering::other, for a vertex that wears this bark.
    float other_than(Bark bark) const {
        return bark == Bark::twig    ? limb
               : bark == Bark::limb  ? 1 - limb
               : bark == Bark::trunk ? 1 - trunk
               : bark == Bark::foot  ? 1 - foot
                                     : 1 - dead;
    }
};

// What is the same all round a stem.
struct BarkSite {
    BarkAge age;
    float darkening;  // These three are before the side of the stem is taken into account.
    float habitat;    // For moss.
    float colony;     // Of lichen.
    float painted;    // The moss that a brush has added.
};

class BarkWeather {
public:
    BarkWeather(const Document& document, const Skeleton& tree);

    BarkSite site_at(Vec3 position, float radius, const Stem& stem) const;
    // `wet` is about 0, and more where rain runs down. The result's `other` is not set.
    Weathering on(const BarkSite& site, Vec3 normal, float wet = 0) const {
        const float dampness = glm::dot(normal, damp_side_) + wet;
        const float above = std::max(normal.y, 0.F);
        return {.shade = std::min(4 * site.age.limb, 1.F) *
                         std::sqrt(saturate(site.darkening + 0.45F * wet)),
                .moss = moss_ * (site.habitat + 0.28F * dampness + 0.55F * above) * site.age.limb +
                        site.painted * (1 + 0.2F * above),
                .lichen = lichen_ * saturate(site.colony - 0.25F * dampness + 0.3F * above) *
                          std::min(5 * site.age.limb, 1.F)};
    }
    // BarkAge::limb, on a branch.
    float maturity_at(float radius) const { return maturity_at(radius, twig_radius_); }

    float bole() const { return bole_; }
    bool has_foot() const { return foot_height_ > 0; }

private:
    static constexpr Vec2 kMaturing{0.12F, 1};  // In twig radii.

    static float maturity_at(float radius, float twig_radius) {
        return smoothstep(kMaturing.x * twig_radius, kMaturing.y * twig_radius + 1e-9F, radius);
    }

    Vec3 rise_;
    Vec3 damp_side_;
    float bole_;
    float tree_height_;
    float twig_radius_;
    Vec2 splitting_;  // The radii between which a limb's bark becomes the trunk's.
    float upper_from_;
    float foot_height_;
    float moss_;  // These two are the square roots of their settings.
    float lichen_;
    bool stands_on_mesh_;
    std::vector<std::pair<BrushCover, float>> moss_strokes_;  // Each with its strength.
};

// Smooth in space and within about ±1, with about one blotch to a unit.
float blotches_at(Vec3 point);

}  // namespace tw
