// The cells of a crown volume, and the ways by which new wood can reach them.
#pragma once

#include "core/base/jobs.h"
#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

class CrownGrid {
public:
    static constexpr std::uint32_t kNoCell = ~std::uint32_t{0};

    struct Cell {
        Vec3 point;      // Where wood passes through it.
        float distance;  // From the crown's surface, at its middle.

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
    // Whether nothing may grow through it.
    bool is_barred(std::uint32_t cell) const { return tolls_[cell] == kHuge; }
    // Of the cheapest way to it.
    float cost_of(std::uint32_t cell) const { return costs_[cell]; }
    // kNoCell outside the grid.
    std::uint32_t cell_at(Vec3 point) const {
        const Vec3 at = (point - corner_) / side_;
        if (!Box{Vec3(0), Vec3(size_) - 0.01F}.overlaps({at, at})) return kNoCell;
        const glm::ivec3 place = at;
        return place.x + size_.x * (place.y + size_.y * place.z);
    }
    // By its place in space, so that a change to one part of a crown leaves the rest alone.
    Key key_of(std::uint32_t cell) const;

    // Finds the wood in each cell, and the cheapest way from any to each cell that is `wanted` by
    // more than 0. The tree may only have gained stems since the last call.
    void find_ways(const Skeleton& tree, std::span<const float> wanted);

private:
    glm::ivec3 place_of(std::uint32_t cell) const;
    Key key_at(glm::ivec3 place) const;
    void survey(Chunk cells, const Environment& around, float inset);
    void draw_inside(std::vector<std::uint32_t> near, const Environment& around, float depth);
    void enter_wood(const Skeleton& tree);

    // The thickest in a cell.
    struct Wood {
        float radius = -1;
        std::uint32_t stem = kNoStem;
        float arc = 0;
    };

    Key seed_;
    float side_;
    Vec3 corner_;
    glm::ivec3 size_;
    glm::ivec3 first_;  // The corner's place on the lattice.
    std::vector<Cell> cells_;
    // Apart from the cells, so that a search reads a row of neighbours at once.
    std::vector<float> tolls_;  // For growing through each.
    std::vector<float> costs_;
    std::vector<Wood> wood_;
    std::uint32_t entered_stems_ = 0;
};

}  // namespace tw
