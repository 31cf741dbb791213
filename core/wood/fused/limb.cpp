#include "core/wood/fused/limb.h"

#include "core/base/image/noise.h"
#include "core/base/trig.h"

namespace tw {
namespace {

Section section_between(const Section& from, const Section& to, float t) {
    const Vec3 tangent = normalize_or(mix(from.tangent, to.tangent, t), from.tangent);
    const Vec3 side = mix(from.side, to.side, t);
    const bool is_one_stem = anchor_stem(from.anchor) == anchor_stem(to.anchor);
    // Hermite's cubic, so that no corner shows in the outline.
    const Vec3 run = to.position - from.position;
    const float length = to.arc - from.arc;
    const Vec3 bow = mix(from.tangent * length - run, run - to.tangent * length, t) * (t * (1 - t));
    // It stays near enough to the straight line for the twigs that start on that.
    const float most_bow = 0.2F * from.radius;
    return {
        from.position + run * t + bow * (most_bow / std::max(glm::length(bow), most_bow + 1e-20F)),
        mix(from.radius, to.radius, t),
        mix(from.arc, to.arc, t),
        tangent,
        normalize_or(side - tangent * glm::dot(side, tangent), from.side),
        is_one_stem ? make_anchor(anchor_stem(to.anchor),
                                  mix(anchor_fraction(from.anchor), anchor_fraction(to.anchor), t))
                    : to.anchor,
        mix(from.bare_radius, to.bare_radius, t),
        mix(from.pressed, to.pressed, t)};
}

// A trunk's flare follows the ground, and not its own axis. It gathers into the buttresses.
float foot_radius(const Limb& trunk, const Section& section, Vec3 outward) {
    constexpr float kFadesBy = 5;  // In radii above the ground.
    constexpr float kSharpness = 7;
    const float above = glm::dot(section.position, trunk.ground_normal);
    const float nearness = smoothstep(kFadesBy * trunk.girth, trunk.girth, above);
    if (nearness == 0) return section.radius;
    const float lift = glm::dot(outward, trunk.ground_normal) * section.radius;
    const float steepness = std::max(glm::dot(section.tangent, trunk.ground_normal), 0.4F);
    const float flared = trunk.at(section.arc + nearness * lift / steepness).radius;
    if (trunk.buttresses.empty()) return flared;
    const Vec3 level = normalize_or(outward * Vec3(1, 0, 1), outward);
    const float height = std::max(above + lift, 0.F);
    float gathered = 0;
    float ribs = 0;
    for (const Buttress& buttress : trunk.buttresses) {
        const float across = std::exp(kSharpness * (glm::dot(level, buttress.bearing) - 1));
        gathered += across;
        ribs += across * across * buttress.reach *
                (0.8F * std::exp(-height / buttress.height) + 0.2F * nearness);
    }
    const float flare = std::max(flared - trunk.girth, 0.F);
    return flared + nearness * (flare * (0.65F * std::min(gathered, 1.2F) - 0.7F) + ribs);
}

// An ellipse, of about the circle's area.
float pressed_radius(const Section& section, float turn) {
    constexpr float kWidening = 0.35F;
    constexpr float kFlattening = 2.3F;
    if (section.pressed == Vec3(0)) return section.radius;
    return section.radius * (1 + kWidening * glm::dot(section.pressed, section.pressed)) /
           std::sqrt(1 + kFlattening * square(glm::dot(section.outward(turn), section.pressed)));
}

// The share by which a gall's knobs move the surface. It is nothing on wood that is far thicker.
float knobs_of(const LimbMark& mark, const Section& section, float turn) {
    constexpr float kHeight = 0.55F;
    constexpr float kPeriod = 20;  // In the gall's radii, after which the noise repeats.
    const float share = square(mark.gall_at(section.arc) / section.radius);
    if (share < 1e-3F) return 0;
    const Vec2 uv(turn, glm::fract(section.arc / (kPeriod * mark.gall)));
    return kHeight * std::min(share, 1.F) *
           (noise(uv, {3, 13}, 1) / 2 + 0.3F -
            glm::length(cell_noise(uv, {8, 24}, 2).offset) * 0.6F);
}

}  // namespace

Vec3 Section::outward(float turn) const {
    const SinCos around = sin_cos(kTau * turn);
    return side * around.cos + glm::cross(tangent, side) * around.sin;
}

float Section::turn_towards(Vec3 way) const {
    return glm::fract(std::atan2(glm::dot(way, glm::cross(tangent, side)), glm::dot(way, side)) /
                      kTau);
}

Section Limb::at(float arc) const {
    const auto [before, t] = place_on<Section>(sections, arc);
    return section_between(sections[before], sections[before + 1], t);
}

float Limb::radius_at(const Section& section, float turn) const {
    constexpr float kPeriod = 90;  // In girths, after which the noise repeats.
    const float radius = host < 0 ? foot_radius(*this, section, section.outward(turn))
                                  : pressed_radius(section, turn);
    const Vec2 uv(turn, glm::fract(section.arc / (kPeriod * girth)));
    if (fluting == 0 && lobe_depth == 0 && marks.empty()) return radius;
    const auto seed = static_cast<unsigned>(key % 4096);
    const float ribs = std::sqrt(square(noise(uv, {5, 9}, seed)) + 0.01F) - 0.3F;
    const float lumps = noise(uv, {3, 34}, seed + 1) + 0.4F * noise(uv, {6, 80}, seed + 2);
    const float lobing = lobe_depth * sin_cos(kTau * lobes * turn).sin * (0.6F + 0.5F * lumps);
    float knobs = 0;
    for (const LimbMark& mark : marks) knobs += knobs_of(mark, section, turn);
    return radius * std::max(1 + fluting * (0.3F * ribs + 0.13F * lumps) + lobing + knobs, 0.3F);
}

Vec3 Limb::point_at(Vec2 place) const {
    const Section section = at(place.y);
    return section.position + section.outward(place.x) * radius_at(section, place.x);
}

LimbProbe::LimbProbe(const Limb& limb, float arc)
    : limb_(&limb), section_(place_on<Section>(limb.sections, arc).before) {}

LimbProbe::Found LimbProbe::find(Vec3 point) {
    return measure(section_beside(point), point);
}

float LimbProbe::clearance(Vec3 point) {
    const Section section = section_beside(point);
    const float distance = glm::distance(point, section.position);
    return distance > (limb_->host < 0 ? 3 : 1.8F) * section.radius
               ? distance - section.radius
               : measure(section, point).clearance;
}

Section LimbProbe::section_beside(Vec3 point) {
    const std::vector<Section>& sections = limb_->sections;
    const auto ahead_of = [&](std::size_t index) {
        return glm::dot(point - sections[index].position, sections[index].tangent);
    };
    while (section_ + 2 < sections.size() && ahead_of(section_ + 1) > 0) ++section_;
    while (section_ > 0 && ahead_of(section_) < 0) --section_;
    const float before = ahead_of(section_);
    const float t = saturate(before / std::max(before - ahead_of(section_ + 1), 1e-12F));
    return section_between(sections[section_], sections[section_ + 1], t);
}

LimbProbe::Found LimbProbe::measure(const Section& section, Vec3 point) const {
    const Vec3 offset = point - section.position;
    const float turn = section.turn_towards(offset);
    const float beyond = std::abs(glm::dot(offset, section.tangent));
    const float aside = std::sqrt(std::max(glm::dot(offset, offset) - square(beyond), 0.F)) -
                        limb_->radius_at(section, turn);
    // Its ends are flat.
    const bool is_past_end = section.arc <= 0 || section.arc >= limb_->length();
    return {{turn, section.arc}, is_past_end ? std::hypot(std::max(aside, 0.F), beyond) : aside};
}

}  // namespace tw
