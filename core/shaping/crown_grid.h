// The cells of a crown volume, and the ways by which new wood can reach them.
#pragma once

#include "core/environment/environment.h"
#include "core/skeleton/skeleton.h"

namespace tw {

class CrownGrid {
public:
    static constexpr std::uint32_t kNoCell = ~std::uint32_t{0};

    struct Cell {
        Vec3 point;      // Where wood passes through it.
        float distance;  // From the crown's surface, at its middle.
        float toll;      // For growing through it. kHuge if nothing may.
        float cost = kHuge;
        std::uint32_t from = kNoCell;  // On the cheapest way from wood.
        std::uint32_t stem = kNoStem;  // The best wood in it,
        float arc = 0;                 // and where.
    };

    // Cells are at least `least_side` wide. Their points are `inset` within the crown if they can
    // be.
    CrownGrid(const Environment& around, const Box& wood, float least_side, float inset, Key seed);

    float side() const { return side_; }
    std::vector<Cell>& cells() { return cells_; }
    const std::vector<Cell>& cells() const { return cells_; }
    // kNoCell outside the grid.
    std::uint32_t cell_at(Vec3 point) const;
    // By its place in space, so that a change to one part of a crown leaves the rest alone.
    Key key_of(std::uint32_t cell) const;

    // Finds the wood in each cell, and the cheapest way from any to each cell that is `wanted` by
    // more than 0.
    void find_ways(const Skeleton& tree, std::span<const float> wanted);

private:
    glm::ivec3 place_of(std::uint32_t cell) const;
    Cell survey(std::uint32_t cell, const Environment& around, float inset) const;
    void enter_wood(const Skeleton& tree);

    Key seed_;
    float side_;
    Vec3 corner_;
    glm::ivec3 size_;
    std::vector<Cell> cells_;
};

}  // namespace tw
