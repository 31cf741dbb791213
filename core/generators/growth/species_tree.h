// A species as it grows, with what its shedding, extension and budding share. Saved trees depend on
// every number in those three.
#pragma once

#include "core/generators/growth/life.h"
#include "core/generators/growth/space.h"

namespace tw::growth {

enum class Role : std::uint8_t { trunk, leader, branch, spur, hanging, sprout };

// What a species keeps of a branch, beside the plant's own record.
struct Axis {
    Role role;
    float share;  // Its parent holds it to this much of its own growth since they parted.
    float reach;  // How far out in the crown's room it may go.
    float start;  // The parent's length at that place.
    float leader_dies = kHuge;
    float length = 0;
    bool is_growing = true;
};

// And of a shoot.
struct Tally {
    float arc = 0;
    float earned = 0;       // The light on all that it bears,
    float upkeep = 0;       // and the length of that.
    std::uint8_t buds = 0;  // Those that have opened.
    bool is_on_trunk = false;
    bool is_dead = false;
};

// A shoot that may be grown, if there is still room for it.
struct Trial {
    Key key;
    Vec3 direction;
    float length;
    Room::Path path;
};

struct SpeciesTree {
    // A seed. `own` and `around` must outlive it.
    SpeciesTree(const Growth& own, int seed, const Environment& around);
    SpeciesTree(const SpeciesTree&) = delete;
    SpeciesTree& operator=(const SpeciesTree&) = delete;

    float now() const { return plant.dates.back(); }
    const Habit& habit_at(int level) const {
        return habits[std::min(level, Growth::kLevelSets - 1)];
    }
    float from_tip(std::uint32_t shoot) const {
        return axes[plant.shoots[shoot].branch].length - tallies[shoot].arc;
    }
    // A young tree has limbs all up its trunk, and loses those between its tiers as it matures.
    bool is_between_tiers(std::uint32_t node, Key limb) const;
    Trial trial_from(std::uint32_t node, Key key, Vec3 direction, float length) const;
    void add_shoot(std::uint32_t parent, std::uint32_t branch, const Trial& shoot);
    float next_death(int level, Key key) const;
    void add_branch(std::uint32_t from, int level, Axis axis, const Trial& first);
    float vigour(int level, Key key) const;
    bool has_room(const Shoot& from, const Trial& shoot) const;

    const Growth& growth;
    const Architecture& form;
    Key seed_key;
    Surroundings surroundings;
    Room room;
    CrownRoom crown;
    std::array<Habit, Growth::kLevelSets> habits;
    Plant plant;
    std::vector<Axis> axes;              // By branch.
    std::vector<Tally> tallies;          // By shoot.
    std::vector<std::uint32_t> growing;  // Branches that may yet lengthen.
    Canopy canopy{growth, surroundings};
};

// An azimuth of 0 or pi is level.
Vec3 tilted(Vec3 direction, float angle, float azimuth);

}  // namespace tw::growth
