// Carries a host's bark on over the foot of a limb, where the two can then interlock.
#pragma once

#include "core/wood/fused/socket.h"

namespace tw {

class HostGrain {
public:
    // `reach` is in metres from the rim, which must have its final place.
    HostGrain(std::span<const Limb> limbs, const OpenSocket& socket, float reach,
              WoodSurface& surface);

    // Sets `host_uv` and `host_share` of a point at this turn around the limb.
    void carry_to(WoodPoint& point, float turn);

private:
    struct Start {
        WoodPoint point;
        LimbProbe probe;
        LimbProbe::Found on_host;
        Vec2 repeats;  // To a turn, and to a metre along the host.
    };

    const OpenSocket* socket_;
    float reach_;
    std::vector<Start> starts_;  // By point of the rim.
};

}  // namespace tw
