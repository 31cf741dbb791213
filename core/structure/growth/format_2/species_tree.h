// A species as it grows, with what its shedding, extension and budding share. Saved trees depend on
// every number in those three.
#pragma once

#include "core/structure/growth/format_2/crown_envelope.h"
#include "core/structure/growth/format_2/wood_cells.h"
#include "core/structure/growth/light.h"
#include "core/structure/growth/rules.h"

namespace tw::growth {

enum class Role : std::uint8_t { trunk, leader, branch, spur, hanging, sprout };

// What a species keeps of a branch, beside the plant's own record.
struct Axis {
    // Its parent holds it to this much of its own growth since they parted. For what hangs, and for
    // a sprout, it is the greatest length.
    float share = 0;
    float reach = 0;  // How far out in the crown's envelope it may go.
    Role role;
    bool is_growing = true;
    bool is_waiting = false;  // For its turn to find room.
    std::uint8_t level = 0;
    std::uint32_t parent = 0;
    std::uint32_t last = 0;  // Among the living shoots.
    float start = 0;         // The parent's length where they parted.
    float length = 0;
    float leader_dies = kHuge;
};

// And of a shoot, for as long as that lives.
struct LiveShoot {
    std::uint32_t record;  // Among the plant's shoots.
    std::uint32_t parent;  // Among the living.
    std::uint32_t branch;
    float arc;
    float earned;  // The light on all that it bears,
    float upkeep;  // and the number of those shoots.
    std::uint16_t year;
    std::uint16_t leafy_until;  // The last flush in which it cast shade.
    std::uint8_t buds;          // Those that have opened.
    bool is_first;              // Of its branch.
    bool is_on_trunk;
    bool is_ordinary;  // Only its light decides whether it is shed.
};

struct NewShoot {
    Key key;
    Vec3 direction;
    float length;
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
    // A `node` is the tip of a living shoot.
    const Shoot& record_of(std::uint32_t node) const { return plant.shoots[living[node].record]; }
    // A young tree has limbs all up its trunk, and loses those between its tiers as it matures.
    bool is_between_tiers(std::uint32_t node, Key limb) const;
    float next_death(int level, Key key) const;
    float vigour(int level, Key key) const {
        return flushes[std::min(level, Growth::kLevelSets - 1)] *
               (1 + 0.25F * signed_uniform(key, Draw::length));
    }

    // Neither takes any cells.
    void add_shoot(std::uint32_t node, std::uint32_t branch, const NewShoot& shoot);
    void add_branch(std::uint32_t node, const Axis& kind, const NewShoot& first);
    // For these living shoots, whatever is there.
    void take_cells(std::span<const std::uint32_t> shoots);

    const Growth& growth;
    const Architecture& form;
    Key seed_key;
    Surroundings surroundings;
    WoodCells cells;
    CrownEnvelope crown;
    std::array<Habit, Growth::kLevelSets> habits;
    std::array<float, Growth::kLevelSets> flushes;  // The usual length of a shoot at each level.
    Plant plant;
    std::vector<Axis> axes;              // By branch.
    std::vector<std::uint32_t> growing;  // Branches that may yet lengthen.
    // Every flush reads all of these, so they are kept close together. Parents come first.
    Buffer<LiveShoot> living;
    Buffer<Vec3> tips;
    Buffer<float> light;  // At each tip, by the last survey.
    Canopy canopy{growth, surroundings};
};

}  // namespace tw::growth
