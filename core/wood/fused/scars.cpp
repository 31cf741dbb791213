#include "core/wood/fused/scars.h"

#include "core/base/image/noise.h"

namespace tw {
namespace {

// Saved trees depend on this number. It is apart from any generator's.
constexpr int kScarDraw = 221;

// `size` is from 0 to 1.
Scar scar_on(const Limb& limb, Vec2 place, ScarKind kind, float size, Key key) {
    const Section section = limb.at(place.y);
    const float radius = std::min(section.radius, 1.2F * limb.girth);
    const Vec2 half_size = kind == ScarKind::hollow ? Vec2(0.4F, 0.95F) * mix(0.35F, 1.F, size)
                           : kind == ScarKind::burl ? Vec2(1, 1.1F) * mix(0.25F, 0.5F, size)
                                                    : Vec2(1, 1.35F) * mix(0.13F, 0.28F, size);
    return {kind,
            key,
            limb.point_at(place),
            section.outward(place.x),
            section.tangent,
            half_size * radius,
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
    // Rot runs along the grain, which leaves its rim ragged and lopsided.
    const float rags = kind == ScarKind::hollow
                           ? 0.3F * noise(uv, {22, 5}, key % 256) + 0.12F * place.x * place.y
                           : 0;
    return glm::length(place) *
           (1 + 0.3F * fractal_noise(uv, {7, 9}, 2, key % 256) + std::max(rags, -0.3F));
}

Vec3 Scar::shift_at(Vec3 point) const {
    if (glm::distance(point, centre) > reach()) return Vec3(0);
    const Vec2 place = place_of(point);
    const float spread = spread_at(place);
    if (spread > kOuterEdge) return Vec3(0);
    const Vec2 uv = place / 8.F + 0.5F;
    const float fade = smoothstep(kOuterEdge, 1, spread);
    if (kind == ScarKind::burl)
        return out * (half_size.x * (0.5F * smoothstep(1.3F, 0.3F, spread) *
                                         (1 + 0.3F * noise(uv, {14, 14}, key % 256)) +
                                     0.08F * fade));
    // Wound wood rolls over the rim of either.
    const float lip = std::exp(-square((spread - 1.05F) / 0.3F)) * fade;
    if (kind == ScarKind::knot)
        return out *
               (half_size.x * (0.3F * lip + 0.3F * fade - 0.25F * smoothstep(0.8F, 0.4F, spread)));
    const float inside = smoothstep(0.98F, 0.5F, spread);
    const float depth = 2.4F * half_size.x * (1 + 0.15F * noise(uv, {30, 4}, key % 256));
    return out * (0.28F * half_size.x * lip - depth * inside) +
           glm::cross(up, out) * (0.6F * half_size.x * place.x * inside);
}

std::vector<Scar> scars_of(const Skeleton& tree, const Document& document, const Limbs& limbs) {
    const Wood wood = aged_wood(document);
    const Limb& trunk = limbs.all.at(limbs.of_stem[0] < 0 ? 0 : limbs.of_stem[0]);
    const float ground = std::max(-tree.nodes[tree.stems[0].first_node].arc, 0.F);
    std::vector<Scar> scars;
    if (wood.hollow > 0) {
        const float arc = ground + trunk.girth * (1.3F + 0.7F * wood.hollow);
        scars.push_back(scar_on(trunk, {trunk.at(arc).turn_towards(bearing_of(12)), arc},
                                ScarKind::hollow, wood.hollow, trunk.key));
    }
    for (int index = 0; index < wood.burls + wood.knots; ++index) {
        const bool is_burl = index < wood.burls;
        const int number = is_burl ? 2 * index : 2 * (index - wood.burls) + 1;
        const Key key = derive(trunk.key, kScarDraw, number);
        const float top =
            std::min(0.7F * trunk.length(), ground + (is_burl ? 7.F : 14.F) * trunk.girth);
        const Scar scar =
            scar_on(trunk,
                    {glm::fract(0.309F * static_cast<float>(number) + unit_field(trunk.key, 0)),
                     mix(ground + trunk.girth, top, unit_field(key, 0))},
                    is_burl ? ScarKind::burl : ScarKind::knot, unit_field(key, 1), key);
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
            scars.push_back(scar_on(limb,
                                    {limb.at(arc).turn_towards(bearing_of(edit.scar_bearing)), arc},
                                    edit.scar, 0.8F, edit.stem));
        }
    }
    return scars;
}

}  // namespace tw
