#include "core/wood/fused/host_grain.h"

namespace tw {

HostGrain::HostGrain(std::span<const Limb> limbs, const OpenSocket& socket, float reach,
                     WoodSurface& surface)
    : socket_(&socket), reach_(reach) {
    for (const RimPoint& own : socket.rim) {
        const WoodPoint& point = surface.points[own.point];
        const Limb& host = limbs[point.limb];
        LimbProbe probe(host, point.arc);
        const LimbProbe::Found found = probe.find(point.position);
        const Grain& grain = surface.grains[point.limb];
        starts_.push_back({point, probe, found,
                           Vec2(grain.span(host.at(point.arc).bare_radius), grain.per_metre.y) *
                               (host.is_root ? -1.F : 1.F)});
    }
}

void HostGrain::carry_to(WoodPoint& point, float turn) {
    constexpr float kCostOfRise = 2.4F;  // The host's bark would be smeared up a steep collar.
    constexpr float kFurthest = 1.4F;    // In reaches. Faces at its edge need all their corners.
    const auto [before, after, t] = socket_->rim_around(turn);
    const float distance = glm::distance(
        point.position, mix(starts_[before].point.position, starts_[after].point.position, t));
    if (distance > kFurthest * reach_) return;
    Start& start = starts_[t < 0.5F ? before : after];
    const LimbProbe::Found found = start.probe.find(point.position);
    Vec2 way = found.place - start.on_host.place;
    way.x = glm::fract(way.x + 0.5F) - 0.5F;
    point.host_uv = start.point.uv + way * start.repeats;
    point.host_share = std::max(
        1 - (distance + kCostOfRise * std::abs(found.clearance - start.on_host.clearance)) / reach_,
        0.F);
}

}  // namespace tw
