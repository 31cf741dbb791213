// Weber and Penn's degradation at range (section 5): one geometry, of which ever less is drawn,
// stems as lines and leaves as points.
#pragma once

#include <array>

#include "core/tree/tree.h"

namespace tw {

// The shares that are drawn. Stems are by level, the third standing for all deeper ones.
struct Degradation {
    std::array<float, 3> stem_polygons;
    std::array<float, 3> stem_lines;
    float leaf_polygons;
    float leaf_points;

    bool operator==(const Degradation&) const = default;
};

// The paper's r2: the range at which a tree would look as large in a standard picture.
float calibrated_range(float range, int picture_height, float field_of_view);

Degradation degradation_at(float calibrated, const Document& document);

// Items are drawn from the start of each group ("mass"), so that what remains is spread evenly.
bool is_drawn(std::size_t item, std::size_t items, std::size_t group_size, float share);

Lod degraded(const Tree& tree, const Degradation& shares);

}  // namespace tw
