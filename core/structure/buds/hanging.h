// How a layer's organs hang from their stems, and turn to the light.
#pragma once

#include "core/base/lanes.h"
#include "core/document/layers.h"
#include "core/structure/skeleton.h"

namespace tw {

// All that decides where one layer on the wood goes.
struct BudRule : OnWood {
    int layer = 0;  // Its place in the document.
    int seed = 0;
    OrganKind organ = OrganKind::none;  // The first in its group.
    float length = 0;                   // Of its stalk.
    float flatness = 0;
    bool faces_out = false;  // From whatever its stem lies on.

    bool is_frond() const { return organ == OrganKind::leaflet; }
    bool operator==(const BudRule&) const = default;
};

// An organ that has its place on a stem, and is yet to be turned.
struct OrganSeat {
    Vec3 position;
    Vec3 run;    // Of the stem there.
    Vec3 above;  // Ivy lies against its host, and so has that in place of the ground.
    float angle;
    float azimuth;
    float levels;  // 1 if it may be levelled, or 0.
    float hangs;   // The share that it has of a downward lift.
    Vec2 roll;     // Two draws, within ±1.
};

// Sets the orientation of each organ from the seat in its lane.
void hang_organs(const BudRule& rule, const Lanes<OrganSeat>& seats, std::span<Placement> organs);

}  // namespace tw
