// Shoots that may be grown. They are aimed and traced side by side, but must take their room in
// turn.
#pragma once

#include "core/structure/growth/format_2/species_tree.h"
#include "core/structure/growth/rules.h"

namespace tw::growth {

struct Trials {
    // Once the first `count` lanes are set. The crown must hold this `part` of a shoot's length.
    void test(const SpeciesTree& tree, std::size_t count, float part);

    // For a shoot that grows from this branch.
    bool has_room(const SpeciesTree& tree, std::size_t lane, std::uint32_t branch) const {
        const Reach shoot = shoots[lane];
        return !tree.cells.is_taken(paths, lane, branch, tree.axes[branch].parent) &&
               (shoot.tip().y > kLowest || shoot.direction.y > 0) &&
               (tree.surroundings.is_open() || !tree.surroundings.blocks(shoot.start, shoot.tip()));
    }

    Lanes<Reach> shoots{};
    std::array<float, kLanes> reach{};  // How far out in the crown's envelope each may go.
    std::array<int, kLanes> is_in_crown{};
    WoodCells::Paths paths{};
};

}  // namespace tw::growth
