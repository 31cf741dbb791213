// Stands organs on the wood as it is meshed, which for a twig is a few straight pieces to a point.
#pragma once

#include "core/wood/tubes/bark_options.h"

namespace tw {

// `fused` flags the stems that are not tubes, whose surface keeps to their line. It may be empty.
void stand_on_tubes(const Skeleton& tree, const BarkOptions& options,
                    std::span<const std::uint8_t> fused, const Stalk& stalk,
                    std::span<Placement> organs);

}  // namespace tw
