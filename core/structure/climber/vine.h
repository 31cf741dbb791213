// A climber's stems, grown a step at a time over what they can touch. The method follows Hädrich
// and others (2017) in spirit: shoots hold on, seek light, hang by their weight and compete for
// room.
#pragma once

#include "core/document/climber.h"
#include "core/structure/climber/territory.h"
#include "core/structure/skeleton.h"

namespace tw {

// Where one stem starts.
struct VineFoot {
    Key key;
    Vec3 position;
    float planted = 0;        // The plant's age then.
    float ceiling = kHuge;    // Nothing that grows from it rises above this.
    float hangs = 0;          // Above 0, it only hangs this far from there.
    std::vector<Node> guide;  // A line that it was trained along, if any.
    float branching = 1;      // Multiplies the buds on all that grows from it.
};

struct VineNode {
    Vec3 position;
    Vec3 normal;  // The way that it thickens, off what it lies on. Zero in the air.
    float born;
};

// Its first node is a copy of the one that it grew from.
struct VineShoot {
    Key key;
    std::uint32_t parent;  // An earlier shoot, or kNoStem.
    std::uint32_t at;      // The node of that.
    std::uint32_t foot;
    std::vector<VineNode> nodes;
    std::size_t held = 0;  // How many nodes it has, up to the last that lies on something.
    bool only_hangs = false;
};

float longest_in_air(const Climber& climber, Key shoot, float hanging);

// An older vine has all the nodes of a younger one. Its girth, cover, kinks and hanging are left
// to add_vine_stems(), so that they move no shoot from its course.
Result<std::vector<VineShoot>> grow_vine(const Climber& climber, std::span<const VineFoot> feet,
                                         const VineSite& site);

}  // namespace tw
