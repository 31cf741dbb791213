// Gathers scraps into bundles that two crossed cards can stand for.
#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "core/lod/scraps.h"

namespace tw {

struct Cluster {
    std::span<Scrap> scraps;
    Vec3 centre;
    glm::mat3 axes;  // From the longest to the thinnest.
    Vec3 variances;  // Along each.
    float error;     // How much flattening it would show.
};

// Reorders `scraps`. Bundles are smaller where the crown is open, since its outline is there.
std::vector<Cluster> cluster_scraps(std::span<Scrap> scraps, std::size_t most,
                                    const std::stop_token& stop);

}  // namespace tw
