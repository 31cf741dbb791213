// Chooses the stems that are thick enough to fuse, and traces limbs through them.
#pragma once

#include "core/document/document.h"
#include "core/wood/fused/limb.h"

namespace tw {

struct Limbs {
    std::vector<Limb> all;     // A host comes before its limbs, and thick ones before thin.
    std::vector<int> of_stem;  // -1 for a stem that is in none.
};

struct LimbChoice {
    float thinnest;  // A diameter at the foot.
    std::size_t most;
    float least_radius;         // Thinner wood is made this thick.
    bool keeps_wounds = false;  // Thin limbs with a break or a scar displace thicker ones.
    std::span<const std::uint8_t> wanted;  // By stem: those that count as wounded. It may be empty.
};

Limbs trace_limbs(const Skeleton& tree, const Document& document, const LimbChoice& choice);

}  // namespace tw
