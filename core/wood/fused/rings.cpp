#include "core/wood/fused/rings.h"

#include "core/base/trig.h"
#include "core/wood/bark/bark_weather.h"

namespace tw {
namespace {

constexpr float kSocketStretch = 1.6F;  // Along the grain.
constexpr float kSocketReach = 3;       // In its radii.

struct Flow {
    float turn = 0;
    float swell = 0;
};

// The grain is deflected as in potential flow around a cylinder.
Flow flow_at(std::span<const Socket> sockets, const Section& section, float turn) {
    constexpr float kDeflection = 0.38F;
    constexpr float kSwell = 0.75F;  // In the socket's radii.
    Flow flow;
    float pulls = 0;
    for (const Socket& socket : sockets) {
        const float aside = glm::fract(turn - socket.place.x + 0.5F) - 0.5F;
        const float squared = (square(aside * kTau * section.radius) +
                               square((section.arc - socket.place.y) / kSocketStretch)) /
                              square(socket.radius);
        if (squared > square(kSocketReach)) continue;
        const float fade = socket.strength * smoothstep(0.5F, 0.2F, std::abs(aside));
        const float pull = kDeflection * fade / std::max(squared, 1.F) *
                           smoothstep(square(kSocketReach), 2, squared);
        flow.turn -= pull * aside;
        pulls += pull;
        flow.swell = std::max(flow.swell, kSwell * fade * socket.strength * socket.radius *
                                              smoothstep(kSocketReach, 0, std::sqrt(squared)));
    }
    // Several together must not fold the grain over.
    flow.turn *= kDeflection / std::max(pulls, kDeflection);
    return flow;
}

// No limb is a true cylinder. Thin wood is the more knobbly. In metres.
float unevenness_at(Vec3 position, const Limb& limb, float radius, float edge) {
    constexpr float kThinBelow = 0.04F;
    const float size = limb.girth < kThinBelow ? 3.5F * limb.girth : 0.1F + limb.girth;
    const float shown = smoothstep(size / 3, size / 8, edge) * std::min(2.5F * limb.fluting, 1.2F);
    if (shown == 0) return 0;
    return shown * std::min(0.028F * size, 0.11F * radius) *
           (blotches_at(position / size) + 0.4F * blotches_at(position * (2.7F / size) + 5.F));
}

// A trunk's bark is a little narrow on its bole, so that it is not too broad on its flare. No
// limb's is as broad, so that it does not look coarser than the wood that it leaves.
Grain grain_of_limb(const Limb& limb, const BarkLayout& layout) {
    constexpr float kShareOfFlare = 0.55F;
    constexpr float kNarrowestOnLimb = 0.58F;  // Of the pattern's true width.
    if (layout.is_regular) return layout.grain_of(limb.girth);
    if (limb.host >= 0) {
        const Vec2 per_metre = 1.F / (layout.size_on(limb.girth) * Vec2(kNarrowestOnLimb, 1));
        return {per_metre, 0, std::max(std::ceil(kTau * limb.girth * per_metre.x - 0.1F), 1.F)};
    }
    const float flare =
        mix(1.F, std::clamp(limb.sections[0].radius / limb.girth, 1.F, 2.F), kShareOfFlare);
    Grain grain = layout.grain_of(flare * limb.girth);
    grain.per_metre.x *= flare;
    return grain;
}

}  // namespace

RingLayer::RingLayer(const Limb& own, int index, const BarkLayout& layout, WoodSurface& onto)
    : limb(own),
      surface(onto),
      grain(grain_of_limb(own, layout)),
      offset(layout.is_regular || own.host < 0
                 ? Vec2(0)
                 : Vec2(unit_field(own.key, 0), unit_field(own.key, 1))),
      index_(index),
      wander_(layout.is_regular ? 0 : 0.09F) {
    surface.grains.push_back(grain);
}

// The grain wanders from side to side, so that no repeat stands right above the last.
Vec2 RingLayer::uv_at(const Section& section, Vec2 place) const {
    constexpr float kWanderPace = 2.3F;
    const float v = place.y * grain.per_metre.y;
    const Vec2 own(
        (place.x - 0.5F) * grain.span(section.bare_radius) + wander_ * sin_cos(kWanderPace * v).sin,
        v);
    // A root runs down the grain.
    return (limb.is_root ? -own : own) + offset;
}

std::uint32_t RingLayer::add_point(Vec3 position, const Section& section, float edge) {
    // The foot of a branch is its oldest wood, and its bark goes over gradually from its host's.
    constexpr float kMostAgeing = 2.2F;
    constexpr float kAgedLength = 5;  // In girths.
    const float ageing =
        std::clamp(limb.host_radius / limb.girth - 1, 0.F, kMostAgeing) /
        (1 + square(std::max(section.arc - limb.exit_arc, 0.F) / (kAgedLength * limb.girth)));
    const float radius =
        std::min(section.radius * (1 + ageing), std::max(limb.host_radius, section.radius));
    surface.points.push_back({position, radius, edge, section.anchor, index_, section.arc});
    // A dead limb keeps its bark longest near its host.
    surface.points.back().decay =
        limb.host < 0
            ? 1
            : mix(0.45F, 1.F, smoothstep(1, 6, (section.arc - limb.exit_arc) / limb.girth));
    return surface.points.size() - 1;
}

RingCorner RingLayer::add_corner(std::uint32_t point, float turn, Vec2 uv) {
    if (WoodPoint& own = surface.points[point];
        point + 1 == surface.points.size() && own.limb == index_) {
        own.uv = uv;
        if (host_grain) host_grain->carry_to(own, turn);
    }
    surface.vertices.push_back({point, uv});
    return {{point, static_cast<std::uint32_t>(surface.vertices.size() - 1)}, turn};
}

void RingLayer::add_face(const WoodFace& face) {
    constexpr std::size_t kFacesARun = 48;
    std::vector<FaceRun>& runs = surface.runs[index_];
    if (runs.empty() || runs.back().end - runs.back().first == kFacesARun)
        runs.push_back({surface.faces.size()});
    surface.faces.emplace_back(face).limb = index_;
    runs.back().end = surface.faces.size();
    for (const WoodCorner& corner : face.used())
        runs.back().bounds.add(surface.points[corner.point].position);
}

WoodRing RingLayer::ring_at(std::span<const float> arcs, float edge) {
    const auto [first, last] = std::ranges::minmax(arcs);
    sockets_.clear();
    for (const Socket& socket : limb.sockets) {
        const float reach = kSocketReach * kSocketStretch * socket.radius;
        if (socket.radius > edge / 2 && socket.place.y > first - reach &&
            socket.place.y < last + reach)
            sockets_.push_back(socket);
    }
    WoodRing next;
    next.reserve(arcs.size() + 1);
    Section section = limb.at(first);
    edge = std::min(edge, kTau * section.radius / static_cast<float>(arcs.size()));
    for (std::size_t column = 0; column <= arcs.size(); ++column) {
        const bool closes = column == arcs.size();
        const Vec2 place(turn_of(column, arcs.size()), arcs[closes ? 0 : column]);
        if (first < last) section = limb.at(place.y);
        const Flow flow = flow_at(sockets_, section, place.x);
        const float radius = closes ? 0 : limb.radius_at(section, place.x);
        const std::uint32_t point =
            closes ? next[0].corner.point
                   : add_point(section.position + section.outward(place.x) * (radius + flow.swell),
                               section, edge);
        if (!closes) {
            WoodPoint& added = surface.points[point];
            added.sunk = 1 - radius / section.radius;
            added.lift = unevenness_at(added.position, limb, section.radius, edge);
            added.sunk -= 1.5F * added.lift / section.radius;
        }
        next.push_back(add_corner(point, place.x, uv_at(section, place + Vec2(flow.turn, 0))));
    }
    return next;
}

WoodRing RingLayer::ring_at(std::size_t columns, float arc, float edge) {
    arcs_.assign(columns, arc);
    return ring_at(arcs_, edge);
}

void RingLayer::advance(WoodRing next, FaceKind kind) {
    const float slack = 0.5F / static_cast<float>(std::max(ring.size(), next.size()) - 1);
    for (std::size_t low = 0, high = 0; low + 1 < ring.size() || high + 1 < next.size();) {
        const float lead = low + 1 == ring.size()    ? 1
                           : high + 1 == next.size() ? -1
                                                     : ring[low + 1].turn - next[high + 1].turn;
        WoodFace face{{ring[low].corner}, 1, kind};
        const WoodCorner above = next[high].corner;
        if (lead < slack) face.corners.at(face.count++) = ring[++low].corner;
        if (lead > -slack) face.corners.at(face.count++) = next[++high].corner;
        face.corners.at(face.count++) = above;
        add_face(face);
    }
    ring = std::move(next);
}

}  // namespace tw
