// Sorts things into groups of like ones (Lloyd 1982).
#pragma once

#include <array>
#include <span>
#include <vector>
#include "core/base/math.h"

namespace tw {

using Features = std::array<Vec3, 2>;

struct Groups {
    std::vector<int> of_each;
    std::vector<std::size_t> most_typical;  // A member of each group. No group is empty.
};

// There are at most `count`, and the same things always give the same ones. `flaws`, if given,
// count against each thing's being its group's most typical.
Groups k_means(std::span<const Features> things, std::size_t count,
               std::span<const float> flaws = {});

}  // namespace tw
