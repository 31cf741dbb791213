#include "core/wood/fused/scars.h"

#include "core/base/image/noise.h"

namespace tw {
namespace {

// Saved trees depend on this number. It is apart from any generator's.
constexpr int kScarDraw = 221;

// `size` is from 0 to 1, and `scale` is the artist's factor on that.
Scar scar_on(const Limbs& limbs, int index, Vec2 place, ScarKind kind, float size, Key key,
             float scale = 1) {
    constexpr float kWidest = 0.75F;  // In the limb's radii.
    const Limb& limb = limbs.all[index];
    const Section section = limb.at(place.y);
    const float radius = std::min(section.radius, 1.2F * limb.girth);
    const Vec2 half_size =
        scale * (kind == ScarKind::hollow ? Vec2(0.4F, 0.95F) * mix(0.35F, 1.F, size)
                 : kind == ScarKind::burl ? Vec2(1, 1.1F) * mix(0.25F, 0.5F, size)
                                          : Vec2(1, 1.35F) * mix(0.13F, 0.28F, size));
    return {kind,
            key,
            index,
            place,
            limb.point_at(place),
            section.outward(place.x),
            section.tangent,
            Vec2(std::min(half_size.x, kWidest), half_size.y) * radius,
            radius};
}

}  // namespace

Vec2 Scar::place_of(Vec3 point) const {
    const Vec3 offset = point - centre;
    const Vec2 place =
        Vec2(glm::dot(offset, glm::cross(up, out)), glm::dot(offset, up)) / half_size;
    return place *
               (1 + 8 * smoothstep(0.55F, 1.1F, std::abs(glm::dot(offset, out)) / limb_radius)) +
           Vec2(0, std::abs(glm::dot(offset, out)) > limb_radius ? 100 : 0);
}

float Scar::spread_at(Vec2 place) const {
    // A hollow narrows upward.
    if (kind == ScarKind::hollow) place.x *= 1 + 0.4F * std::clamp(place.y, -1.F, 1.5F);
    const Vec2 uv = glm::clamp(place / 8.F + 0.5F, 0.F, 1.F);
    // Rot runs along the grain, which leaves its rim lopsided. Finer rags would tear the lip.
    const float rags = kind == ScarKind::hollow
                           ? 0.16F * noise(uv, {10, 5}, key % 256) + 0.12F * place.x * place.y
                           : 0;
    return glm::length(place) *
           (1 + 0.3F * fractal_noise(uv, {7, 9}, 2, key % 256) + std::max(rags, -0.3F));
}

void Scar::add_effect(Vec3 point, float edge, ScarEffect& effect) const {
    if (glm::dot(point - centre, point - centre) > square(reach())) return;
    const Vec2 at = place_of(point);
    if (glm::dot(at, at) > square(1.5F * kOuterEdge)) return;
    const float spread = spread_at(at);
    if (spread > kOuterEdge) return;
    const Vec2 uv = at / 8.F + 0.5F;
    const float size = half_size.x;
    const float shown = smoothstep(1.2F * size, 0.4F * size, edge);
    const auto raise = [&](float& amount, float to) { amount = std::max(amount, shown * to); };
    const float fade = smoothstep(kOuterEdge, 1, spread);
    if (kind == ScarKind::burl) {
        const float mass = smoothstep(1.3F, 0.3F, spread);
        const float knob = smoothstep(0, 0.6F, cell_noise(uv, {19, 19}, key % 256).edge);
        effect.shift +=
            out * (size *
                   (mass * (0.45F + 0.16F * noise(uv, {11, 11}, key % 256) + 0.09F * shown * knob) +
                    0.08F * fade));
        effect.slide += mass * size * 0.16F * Vec2(noise(uv, {25, 25}, 1), noise(uv, {25, 25}, 2));
        raise(effect.rough, std::min(2 * mass, 1.F));
        raise(effect.shade, 0.75F * std::min(2 * mass, 1.F) * (1 - knob));
        return;
    }
    // Wound wood rolls over the rim of either, in folds.
    const float lip = std::exp(-square((spread - 1.05F) / 0.3F)) * fade;
    const float folds = std::sin(19 * spread) * smoothstep(0.15F * size, 0.05F * size, edge);
    effect.shift += out * (0.025F * size * folds * lip);
    if (kind == ScarKind::knot) {
        // Most have closed to a puckered slit in a swelling.
        const float opening = mix(0.1F, 0.5F, square(square(unit_field(key, 3))));
        const float rags = fractal_noise(uv, {22, 16}, 3, key % 256);
        const float slit =
            glm::length(at * Vec2(mix(2.2F, 1.F, 2 * opening), 0.8F)) * (1 + 0.9F * rags);
        const float eye = smoothstep(opening + 0.08F, opening - 0.06F, slit);
        const float pucker = noise(uv, {34, 34}, key % 256) * smoothstep(1.2F, opening, spread);
        // What is left of the ridge that was in its crotch.
        const float brow = smoothstep(0.45F, 0,
                                      std::abs(at.y - 1.3F + 0.5F * std::abs(at.x) +
                                               0.25F * square(at.x) + 0.6F * rags)) *
                           smoothstep(kOuterEdge, 1.2F, spread) * saturate(0.75F + 1.5F * rags);
        effect.shift += out * (size * (0.07F * lip + 0.3F * smoothstep(1.6F, 0.3F, spread) -
                                       0.2F * smoothstep(opening + 0.4F, 0, slit) + 0.05F * brow +
                                       0.06F * shown * pucker));
        raise(effect.bare, eye * smoothstep(0.2F, 0.3F, opening));
        raise(effect.rough, std::max(0.85F * brow, smoothstep(opening + 0.6F, opening, slit)));
        raise(effect.shade, std::max({0.85F * eye, 0.45F * brow,
                                      0.6F * smoothstep(1.2F, 0.2F, spread) - 0.6F * pucker -
                                          0.12F * folds * lip}));
        return;
    }
    raise(effect.young, smoothstep(1.65F, 1.25F, spread));
    // The cavity is wider within than at its mouth.
    const float inside = smoothstep(0.95F, 0.6F, spread);
    const float depth =
        std::min(2.4F * size, 1.2F * limb_radius) * (1 + 0.12F * noise(uv, {60, 5}, key % 256));
    effect.shift += out * (0.42F * size * lip - depth * inside) +
                    (glm::cross(up, out) * at.x * size + up * at.y * half_size.y * 0.6F) *
                        (0.9F * square(inside));
    effect.slide -= at * half_size * Vec2(4.2F, 3.6F) * inside;
    raise(effect.bare, smoothstep(0.95F, 0.85F, spread));
    raise(effect.shade, 0.6F * smoothstep(0.15F, 0, std::abs(spread - 1.5F)));
    // No renderer shades a hollow deeply enough, and on a coarse mesh its shade is all that shows.
    effect.shade =
        std::max({effect.shade, 0.85F * smoothstep(1, 0.88F, spread), std::sqrt(inside)});
}

std::vector<Scar> scars_of(const Skeleton& tree, const Document& document, const Limbs& limbs) {
    const Wood wood = aged_wood(document);
    const int first = std::max(limbs.of_stem[0], 0);
    const Limb& trunk = limbs.all.at(first);
    const float ground = std::max(-tree.nodes[tree.stems[0].first_node].arc, 0.F);
    std::vector<Scar> scars;
    if (wood.hollow > 0) {
        const float arc = ground + trunk.girth * (1.3F + 0.7F * wood.hollow);
        scars.push_back(scar_on(limbs, first, {trunk.at(arc).turn_towards(bearing_of(12)), arc},
                                ScarKind::hollow, wood.hollow, trunk.key));
    }
    for (int index = 0; index < wood.burls + wood.knots; ++index) {
        const bool is_burl = index < wood.burls;
        const int number = is_burl ? 2 * index : 2 * (index - wood.burls) + 1;
        const Key key = derive(trunk.key, kScarDraw, number);
        const float top =
            std::min(0.7F * trunk.length(), ground + (is_burl ? 7.F : 14.F) * trunk.girth);
        const Scar scar =
            scar_on(limbs, first,
                    {glm::fract(0.309F * static_cast<float>(number) + unit_field(trunk.key, 0)),
                     mix(ground + trunk.girth, top, unit_field(key, 0))},
                    is_burl ? ScarKind::burl : ScarKind::knot, unit_field(key, 1), key,
                    is_burl ? wood.burl_size : 1);
        const auto covers = [&](const Scar& other) {
            return other.kind == ScarKind::hollow &&
                   glm::length(other.place_of(scar.centre)) <
                       1.5F + scar.half_size.x / other.half_size.x;
        };
        if (std::ranges::none_of(scars, covers)) scars.push_back(scar);
    }
    for (const Limb& limb : limbs.all) {
        for (const auto& [index, arc, gall] : limb.marks) {
            const StemEdit& edit = document.edits[index];
            scars.push_back(scar_on(limbs, static_cast<int>(&limb - limbs.all.data()),
                                    {limb.at(arc).turn_towards(bearing_of(edit.scar_bearing)), arc},
                                    edit.scar, 0.8F, edit.stem, edit.scar_size));
        }
    }
    return scars;
}

std::vector<Scar> eyes_of(const Document& document, const Limbs& limbs) {
    constexpr float kRadiiAKnot = 14;    // As on the trunk: its knots are spread over this length.
    constexpr float kThinnest = 0.07F;   // Of the trunk.
    constexpr float kLeastApart = 0.6F;  // They are spaced as on wood of at least this share of it.
    constexpr int kMostALimb = 60;
    constexpr float kWidestEye =
        0.3F;  // In tiles: the radius of wood past which they grow no larger.
    const float tile = document.bark.tile_size;
    const int knots = std::min(aged_wood(document).knots, 20);
    std::vector<Scar> eyes;
    for (int index = 0; index < std::ssize(limbs.all) && knots > 0; ++index) {
        const Limb& limb = limbs.all[index];
        float arc = (limb.host < 0 ? 1.F : 4) * limb.girth;
        for (int eye = 0; eye < kMostALimb && !limb.is_root; ++eye) {
            const Key key =
                derive(derive(limb.key, kScarDraw + 1, static_cast<int>(document.bark.kind)),
                       kScarDraw, eye);
            arc += std::max(limb.at(arc).radius, kLeastApart * limbs.all[0].girth) * kRadiiAKnot /
                   static_cast<float>(knots) * mix(0.3F, 1.7F, unit_field(key, 0));
            if (arc > limb.length() || limb.at(arc).radius < kThinnest * limbs.all[0].girth) break;
            eyes.push_back(scar_on(limbs, index, {unit_field(key, 1), arc}, ScarKind::knot,
                                   unit_field(key, 2), key,
                                   std::min(kWidestEye * tile / limb.at(arc).radius, 1.F)));
        }
    }
    return eyes;
}

}  // namespace tw
