#include "core/wood/bark/bark_weather.h"

#include "core/base/trig.h"
#include "core/structure/steps/roots.h"

namespace tw {

float blotches_at(Vec3 point) {
    const auto wave = [&](Vec3 way, float bend) {
        return sin_cos(glm::dot(point, way) + bend).sin;
    };
    const float first = wave({1.3F, 2.1F, -2.3F}, 0);
    const float second = wave({-2.7F, 1.1F, 1.7F}, 1.7F * first);
    return 0.3F * first + 0.45F * (second + wave({2.2F, -3.1F, 2.9F}, 1.9F * second));
}

BarkWeather::BarkWeather(const Document& document, const Skeleton& tree) {
    constexpr Vec2 kSplitsInTiles(0.12F, 0.36F);
    constexpr Vec2 kSplitsOfBole(0.3F, 0.7F);  // At the latest, so that a bole is always old.
    const Wood wood = aged_wood(document);
    const BarkLayout layout = bark_layout(document);
    rise_ = ground_rise(wood);
    damp_side_ = bearing_of(wood.damp_side);
    bole_ = std::max(bole_radius(tree.nodes_of(tree.stems[0])), 1e-5F);
    tree_height_ = std::max(tree.bounds.upper.y, 1e-4F);
    twig_radius_ = document.bark.twig_radius;
    // The trunk's bark reaches far out if it is to give way to another kind, or to crack in
    // crotches.
    splitting_ = !layout.has_limb_bark ? Vec2(1e9F, 2e9F)
                 : wood.upper_from < 1 || wood.foot_height > 0
                     ? 0.3F * kSplitsOfBole * bole_
                     : glm::min(kSplitsInTiles * document.bark.tile_size, kSplitsOfBole * bole_);
    upper_from_ = wood.upper_from < 1 ? wood.upper_from : 2;
    foot_height_ = is_fused(document) ? wood.foot_height : 0;
    moss_ = std::sqrt(wood.moss);
    lichen_ = std::sqrt(document.bark.lichen);
    stands_on_mesh_ = has_ground(document);
    for (const Stroke& stroke : document.strokes) {
        if (stroke.brush == Brush::moss) moss_strokes_.emplace_back(stroke, stroke.strength);
    }
}

BarkSite BarkWeather::site_at(Vec3 position, float radius, const Stem& stem) const {
    constexpr float kUpperSpread = 0.3F;  // Of the tree's height.
    const float above = position.y - glm::dot(rise_, position);
    // Roots that run down a rock are as bare as the trunk.
    const float height = stands_on_mesh_ ? std::abs(above) + bole_ / 2 : std::max(above, 0.F);
    const float low = 1 / (1 + square(height / (1.6F * bole_)));
    const float broad = blotches_at(position / (Vec3(2.4F, 4.5F, 2.4F) * bole_));
    const float fine = blotches_at(position / (Vec3(0.8F, 2, 0.8F) * bole_) + 7.F);
    const float soil = smoothstep(0.35F * bole_, 0, height * (1 + 0.7F * fine));
    BarkSite site{.darkening = 0.09F + 0.12F * broad - 0.04F * fine + 0.12F * low + 0.3F * soil,
                  .habitat = 0.95F * low + 0.4F * (broad + fine) - 0.3F * height / tree_height_ +
                             0.6F * square(moss_) - 0.1F,
                  .colony = 0.2F + 0.6F * square(lichen_) - broad + 0.4F * fine - 0.5F * low};
    for (const auto& [cover, strength] : moss_strokes_)
        site.painted += (strength * 1.4F + 0.25F * fine) * smoothstep(0, 0.6F, cover.at(position));
    const float girth = stem.is_root ? bole_ : radius * (1 + 0.2F * fine);
    BarkAge& age = site.age;
    // A thin trunk is still a trunk at its foot.
    age.limb = maturity_at(girth, stem.level == 0 || stem.is_root
                                      ? std::min(twig_radius_, bole_ / (1.3F * kMaturing.y))
                                      : twig_radius_);
    age.trunk =
        smoothstep(0.8F, 1, age.limb) * smoothstep(splitting_.x, splitting_.y, girth) *
        saturate(0.5F - (height / tree_height_ - upper_from_) / kUpperSpread - 0.2F * broad);
    if (foot_height_ > 0)
        age.foot = saturate(0.85F - 0.48F * height / foot_height_ + 0.25F * fine + 0.2F * broad) *
                   smoothstep(0.3F * bole_, 0.6F * bole_, girth);
    if (stem.is_dead) age.dead = saturate(0.62F + 0.3F * fine + 0.25F * broad);
    return site;
}

}  // namespace tw
