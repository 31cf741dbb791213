// The room that shoots compete for when they grow by years. Saved trees depend on its every detail.
#pragma once

#include "core/structure/growth/plant.h"

namespace tw::growth {

// The cells that wood has taken.
class Room {
public:
    // The cells that a shoot passes through, as their hashes.
    struct Path {
        static constexpr int kMostCells = 9;
        std::array<Key, kMostCells> cells;
        int count = 0;
    };

    // With a `clearance` of 0, everywhere is free.
    explicit Room(float clearance) : per_unit_(clearance < 0.01F ? 0 : 1 / clearance) {}
    // Frees the cells of the branches that have been shed.
    void renew(const Plant& plant);

    Path path_of(Vec3 from, Vec3 to) const;

    void take(const Path& path, std::uint32_t branch);
    // By a branch that is neither of those given.
    bool is_taken(const Path& path, std::uint32_t own, std::uint32_t parent) const;

private:
    struct Cell {
        std::uint32_t name = 0;
        std::uint32_t branch = 0;
    };

    struct Claim {
        std::uint32_t slot;  // Before it is wrapped to the table's size.
        Cell cell;
    };

    static std::uint32_t name_of(Key hash) { return static_cast<std::uint32_t>(hash >> 32U) | 1U; }
    void enter(const Claim& claim);

    float per_unit_;
    std::vector<Claim> claims_;  // Oldest first. Wood never moves, so each is worked out once.
    std::vector<Cell> cells_;
};

}  // namespace tw::growth
