// The cells of space that a species' wood has taken.
#pragma once

#include <vector>

#include "core/base/lanes.h"
#include "core/base/math.h"

namespace tw::growth {

// A shoot, which may not have been grown yet.
struct Reach {
    Vec3 start;
    Vec3 direction;
    float length;

    Vec3 tip() const { return start + direction * length; }
};

// A hash table that drops an entry on collision, so a few overlaps go unnoticed.
class WoodCells {
public:
    // The cells that each lane's shoot passes through. A short one repeats its last.
    struct Paths {
        static constexpr int kMostSteps = 9;
        std::array<std::array<std::uint32_t, kLanes>, kMostSteps> hashes;
        int steps = 0;
    };

    // With a `clearance` of 0, everywhere is free.
    explicit WoodCells(float clearance) : per_unit_(clearance < 0.01F ? 0 : 1 / clearance) {}

    // True if it had to grow for so many shoots, which empties it.
    bool make_room_for(std::size_t shoots);
    void add_branch() { stands_.push_back(1); }
    void shed_branch(std::uint32_t branch) { stands_[branch + 1] = 0; }

    // For the first `count` lanes.
    void trace(const Lanes<Reach>& shoots, std::size_t count, Paths& paths) const;

    void take(const Paths& paths, std::size_t lane, std::uint32_t branch) {
        for (int step = 0; step < paths.steps; ++step) {
            const std::uint32_t hash = paths.hashes[step][lane];
            std::uint32_t& cell = cells_[hash & mask_];
            // A taken cell keeps its owner. A mask, because no processor could predict the branch.
            const std::uint32_t keeps = -static_cast<std::uint32_t>(stands_[cell & kOwner]);
            cell = (cell & keeps) | (((hash & ~kOwner) | (branch + 1)) & ~keeps);
        }
    }

    // By a branch that is neither of those given.
    bool is_taken(const Paths& paths, std::size_t lane, std::uint32_t own,
                  std::uint32_t parent) const {
        unsigned taken = 0;
        for (int step = 0; step < paths.steps; ++step) {
            const std::uint32_t hash = paths.hashes[step][lane];
            const std::uint32_t cell = cells_[hash & mask_];
            const std::uint32_t owner = cell & kOwner;
            taken |= stands_[owner] & unsigned{(cell ^ hash) <= kOwner} &
                     unsigned{owner != own + 1} & unsigned{owner != parent + 1};
        }
        return taken != 0;
    }

private:
    // A cell holds the high bits of its hash, and in these its branch, counted from 1.
    static constexpr std::uint32_t kOwner = (1U << 22U) - 1;

    float per_unit_;
    std::uint32_t mask_ = 0;
    std::vector<std::uint32_t> cells_{0};
    std::vector<std::uint8_t> stands_{0};  // Whether each owner has not been shed.
};

}  // namespace tw::growth
