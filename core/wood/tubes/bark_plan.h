// Decides every stem's sides and rings before any vertex is written.
#pragma once

#include <array>
#include <vector>

#include "core/wood/tubes/stem_plan.h"

namespace tw {

struct BarkTotals {
    std::size_t vertices = 0;
    std::size_t indices = 0;
};

struct BarkPlan {
    static constexpr std::size_t kChunk = 256;

    Buffer<StemPlan> stems;
    std::vector<Buffer<Ring>> rings;   // One list for each chunk of stems.
    std::array<BarkTotals, 2> totals;  // Of old bark, then of twigs.

    std::span<const Ring> rings_of(std::size_t stem) const {
        return {rings[stem / kChunk].data() + stems[stem].first_ring, stems[stem].ring_count};
    }
    std::size_t triangle_count() const { return (totals[0].indices + totals[1].indices) / 3; }
};

// Reuses `out`'s storage.
void plan_bark(const Skeleton& tree, const BarkOptions& options, BarkPlan& out);

}  // namespace tw
