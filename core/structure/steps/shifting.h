// Moves some stems' nodes aside, in place, and has all that grows on them follow.
#pragma once

#include <vector>

#include "core/structure/skeleton.h"

namespace tw {

class StemShifter {
public:
    explicit StemShifter(Skeleton& tree) : tree_(tree), firsts_(tree.stems.size(), kNone) {}

    // One for each of its nodes, which starts as the shift of its foot and lasts until the next
    // call. A stem's parent must have come before it.
    std::span<Vec3> shifts_of(std::uint32_t stem);
    void apply();

private:
    static constexpr std::uint32_t kNone = ~0U;

    Vec3 shift_at(std::uint32_t stem, float arc) const;

    Skeleton& tree_;
    std::vector<std::uint32_t> firsts_;  // By stem: its place in `shifts_`.
    std::vector<Vec3> shifts_;
};

}  // namespace tw
