// Gathers elements into bundles that one card can stand for.
#pragma once

#include <span>
#include <stop_token>
#include <vector>
#include "core/lod/card_elements.h"

namespace tw {

using Cluster = std::span<CardElement>;

// Reorders `elements`. Bundles are smaller where they matter more, and those that follow one
// another in the list are mostly neighbours.
std::vector<Cluster> cluster_elements(std::span<CardElement> elements, std::size_t most,
                                      const std::stop_token& stop);

}  // namespace tw
