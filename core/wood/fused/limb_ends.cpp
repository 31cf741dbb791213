#include "core/wood/fused/limb_ends.h"

#include "core/base/image/noise.h"

namespace tw {
namespace {

// In metres across the section.
Vec2 place_across(const RingLayer& layer, const Section& section, const RingCorner& own) {
    const Vec3 offset = layer.surface.points[own.corner.point].position - section.position;
    return {glm::dot(offset, section.side),
            glm::dot(offset, glm::cross(section.tangent, section.side))};
}

// A ring like the latest. `corner_for(i)` makes all but its last corner, which is the first again.
template <class CornerFor>
WoodRing mapped_ring(const RingLayer& layer, CornerFor corner_for) {
    WoodRing next;
    for (std::size_t i = 0; i + 1 < layer.ring.size(); ++i) next.push_back(corner_for(i));
    next.push_back({next[0].corner, next[0].turn + 1});
    return next;
}

void round_off(RingLayer& layer, float edge) {
    const Section& tip = layer.limb.sections.back();
    const int rings = std::min(static_cast<int>(tip.radius / edge), 6);
    const WoodRing rim = layer.ring;
    const auto corner_at = [&](std::uint32_t point, float turn, float angle) {
        return layer.add_corner(point, turn,
                                layer.uv_at(tip, {turn, tip.arc + angle * tip.radius}));
    };
    for (int ring = 1; ring <= rings; ++ring) {
        const float angle = kPi / 2 * static_cast<float>(ring) / static_cast<float>(rings + 1);
        WoodRing next = mapped_ring(layer, [&](std::size_t i) {
            const Vec3 start = layer.surface.points[rim[i].corner.point].position;
            return corner_at(layer.add_point(mix(tip.position, start, std::cos(angle)) +
                                                 tip.tangent * (tip.radius * std::sin(angle)),
                                             tip, edge),
                             rim[i].turn, angle);
        });
        next.back() = corner_at(next[0].corner.point, rim.back().turn, angle);
        layer.advance(std::move(next));
    }
    const std::uint32_t apex = layer.add_point(tip.position + tip.tangent * tip.radius, tip, edge);
    for (std::size_t i = 0; i + 1 < layer.ring.size(); ++i)
        layer.add_face({{layer.ring[i].corner, layer.ring[i + 1].corner,
                         corner_at(apex, layer.ring[i].turn, kPi / 2).corner},
                        3});
}

// A break tears furthest on one side, and each bundle of fibres gives way at its own length.
float splinter_at(const Limb& limb, Vec2 place) {
    const float radius = limb.sections.back().radius;
    if (limb.end != LimbEnd::broken) return 0;
    const Vec2 uv = glm::clamp(place / (4 * radius) + 0.5F, 0.F, 1.F);
    const auto seed = static_cast<unsigned>(limb.key % 4096);
    const float torn =
        square(saturate(0.5F + 0.5F * place.x / radius + 0.5F * noise(uv, {4, 4}, seed)));
    const Cell bundle = cell_noise(uv, {11, 17}, seed);
    return radius * (0.4F + 1.6F * torn) *
           (0.25F + 1.5F * square(bundle.random) * (1 - glm::length(bundle.offset)) +
            0.3F * cell_noise(uv, {37, 37}, seed).random);
}

void cut_off(RingLayer& layer, float edge) {
    constexpr int kMostTornRings = 14;
    const Limb& limb = layer.limb;
    const Section& tip = limb.sections.back();
    const bool is_torn = limb.end == LimbEnd::broken;
    std::vector<Vec2> places;
    float widest = 1e-9F;
    for (const RingCorner& own : layer.ring)
        widest = std::max(widest, glm::length(places.emplace_back(place_across(layer, tip, own) *
                                                                  (is_torn ? 0.95F : 1))));
    const auto lifted = [&](Vec2 place) {
        const std::uint32_t point = layer.add_point(
            tip.position + tip.side * place.x + glm::cross(tip.tangent, tip.side) * place.y +
                tip.tangent * splinter_at(limb, place),
            tip, edge);
        layer.surface.points[point].is_torn = true;
        return point;
    };
    if (is_torn) {
        const auto on_side = [&](std::uint32_t point, std::size_t i) {
            const float turn = layer.ring[i].turn;
            return layer.add_corner(
                point, turn, layer.uv_at(tip, {turn, tip.arc + splinter_at(limb, places[i])}));
        };
        WoodRing torn =
            mapped_ring(layer, [&](std::size_t i) { return on_side(lifted(places[i]), i); });
        torn.back() = on_side(torn[0].corner.point, places.size() - 1);
        layer.advance(std::move(torn));
    }
    // The grain runs up the splinters, and a sawn end shows its rings.
    const auto on_end = [&](std::uint32_t point, Vec2 place, float turn) {
        return layer.add_corner(
            point, turn,
            is_torn ? Vec2(place.x + 0.7F * place.y, splinter_at(limb, place) + place.y) *
                          layer.grain.per_metre
                    : place / (2 * widest) + 0.5F);
    };
    layer.ring = mapped_ring(layer, [&](std::size_t i) {
        return on_end(layer.ring[i].corner.point, places[i], layer.ring[i].turn);
    });
    const FaceKind kind = is_torn ? FaceKind::torn : FaceKind::sawn;
    const int rings = std::min(static_cast<int>(places.size() / 5), is_torn ? kMostTornRings : 1);
    for (int ring = 1; ring <= rings; ++ring) {
        layer.advance(mapped_ring(layer,
                                  [&](std::size_t i) {
                                      const Vec2 place =
                                          places[i] * (1 - static_cast<float>(ring) /
                                                               static_cast<float>(rings + 1));
                                      return on_end(lifted(place), place, layer.ring[i].turn);
                                  }),
                      kind);
    }
    const WoodCorner pith = on_end(lifted(Vec2(0)), Vec2(0), 0).corner;
    for (std::size_t i = 0; i + 1 < layer.ring.size(); ++i)
        layer.add_face({{layer.ring[i].corner, layer.ring[i + 1].corner, pith}, 3, kind});
}

}  // namespace

void close_foot(RingLayer& layer) {
    const Section& foot = layer.limb.sections[0];
    const WoodCorner pith =
        layer.add_corner(layer.add_point(foot.position, foot, foot.radius), 0, Vec2(0)).corner;
    const WoodRing rim = mapped_ring(layer, [&](std::size_t i) {
        return layer.add_corner(layer.ring[i].corner.point, 0,
                                place_across(layer, foot, layer.ring[i]) * layer.grain.per_metre);
    });
    for (std::size_t i = 0; i + 1 < rim.size(); ++i)
        layer.add_face({{rim[i + 1].corner, rim[i].corner, pith}, 3, FaceKind::foot});
}

void close_tip(RingLayer& layer, float edge) {
    layer.limb.end == LimbEnd::tip ? round_off(layer, edge) : cut_off(layer, edge);
}

}  // namespace tw
