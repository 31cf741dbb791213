// One tree or a grove as it grows by vigour, after Pałubicki et al., "Self-organizing tree models
// for image synthesis" (2009). Lengths are in units of the species' shoot length. Saved trees
// depend on every number in this folder.
#pragma once

#include "core/base/jobs.h"
#include "core/document/document.h"
#include "core/structure/growth/light.h"
#include "core/structure/vigour/crown_room.h"

namespace tw::vigour {

using growth::kFlush;

inline constexpr float kHedgeFineness = 2;  // How much smaller its shoots are.

enum class Draw : std::uint8_t {
    tree = 1,
    next,
    bud,
    heading,
    kink,
    fate,
    opening,
    sprout,
    relay,
    regrowth,
    grid,
    stub
};

// A length of wood between two nodes. Parents come first. A trunk's foot is one with no length.
struct Internode {
    Vec3 tip;
    std::uint32_t parent;  // kNoJoint at a foot.
    Key key;
    float born;      // The start of the flush in which it grew.
    float lost = 0;  // The length of all that it once bore.
    std::uint8_t trunk;
    std::uint8_t order;         // Of branching, with the trunk at 0.
    std::uint8_t grace = 0;     // The flushes for which it cannot be shed.
    std::uint8_t cuts = 0;      // How often it has been cut at its tip.
    bool is_first : 1 = false;  // Of its branch.
    bool is_relay : 1 = false;  // It took over from a shoot that died or was cut.
    bool is_knuckle : 1 = false;
};

enum class Role : std::uint8_t { leader, branch, spur, hanging };

// A growing point at the tip of an internode.
struct Bud {
    Key key;  // Of the internode that it will make.
    Vec3 heading;
    std::uint32_t node;
    float reach = 1;  // How far out in the crown's room it may go. What hangs has so far to fall.
    float light = 1;
    float vigour = 1;
    float rubbed = 0;    // The share of the buds around it that are of other limbs.
    float off_axis = 0;  // How far it is to the side of its limb's foliage. The mean is about 1.
    float credit = 0;    // Growth that was too little for an internode.
    float juvenile = 0;  // What a cut adds to each year's growth.
    float left = 0;      // The flushes until it dies.
    float azimuth = 0;   // Of its last side bud.
    std::uint8_t order = 0;
    Role role = Role::branch;
    bool is_open : 1 = false;
    bool is_first : 1 = true;
    bool is_relay : 1 = false;
    bool is_sprout : 1 = false;  // Of old wood.
    bool is_on_sprout : 1 = false;
    bool is_dead : 1 = false;
    bool is_unaimed : 1 = false;  // It still has its parent's heading, reach and azimuth.
};

struct Trunk {
    Vec3 foot{0};
    float planted = 0;
    CrownRoom room;
    float best_light = 1;
    bool is_managed = false;  // It has been cut back, and keeps its lowest limbs.
    float clipped_until = 0;  // A hedge has no leader, and makes short, close shoots all over.
    // Its radius is what it would be in the open, times the first of these over the second.
    Vec2 thriving{1e-9F};
    Vec2 last_thriving{1e-9F};
};

// What an internode and all beyond it add up to.
struct Load {
    float light = 0;
    float length = 0;
    float lost = 0;
    float strongest = 0;  // The light of its dominant child, or of its own buds.
    std::uint32_t dominant = kNoJoint;
};

// Everything that decides how a stand grows, but its age.
struct Conditions {
    Conditions(const Document& document, Environment surroundings);
    bool is_same_as(const Conditions& other) const;
    float metres() const { return growth.habit.segment_length * growth.scale; }

    Growth growth;
    int seed;
    std::vector<GroveTrunk> grove;  // In shoot lengths.
    std::vector<StemEdit> edits;    // Those that are dated.
    std::vector<Stroke> strokes;
    Environment around;
};

struct Stand {
    explicit Stand(Conditions given);
    Stand(const Stand&) = delete;
    Stand& operator=(const Stand&) = delete;

    const Habit& habit_at(int order) const {
        return habits[std::min(order, Growth::kLevelSets - 1)];
    }
    Vec3 run_of(const Internode& node) const {
        return node.parent == kNoJoint ? kUp : node.tip - wood[node.parent].tip;
    }
    // What wood at this height reaches out from: a spire's axis, or a point low in a dome.
    Vec3 heart_of(const Trunk& trunk, float height) const {
        constexpr float kOfWidest = 0.6F;
        return trunk.foot +
               kUp * mix(kOfWidest * trunk.room.widest, height, square(growth.apical_control));
    }
    bool is_hedge(const Trunk& trunk) const { return start < trunk.clipped_until; }
    bool has_hedge() const {
        return std::ranges::any_of(trunks, [&](const Trunk& trunk) { return is_hedge(trunk); });
    }
    float years() const { return end - start; }
    // How much of the last flush has grown at this age.
    float grown_at(float age) const;
    // Where each internode ends when so much of the last flush has grown.
    Buffer<Vec3> tips_at(float grown) const;
    // Each internode's load.
    void weigh();

    Conditions conditions;
    const Growth& growth = conditions.growth;
    const Architecture& form = growth.architecture;
    Key key;
    growth::Surroundings surroundings;
    std::array<Habit, Growth::kLevelSets> habits;
    Vec3 wind;  // These two are level, and as long as they are strong.
    Vec3 side_light;

    std::vector<Trunk> trunks;
    std::vector<Internode> wood;
    std::vector<Bud> buds;
    std::vector<Load> loads;
    Buffer<Vec3> drops;  // How far the last flush bent each internode that is older than it.

    Buffer<Vec3> turns;  // And turned it. Small rotations add.

    // The last flush.
    int flush = 0;
    float start = 0;
    float end = 0;
    float pace = 1;  // Less than 1 if it was cut short.
    // A large crown changes little in one flush, so its light and loads then serve for two.
    bool is_large = false;
    // The share of an old value that is kept from one survey to the next.
    float kept_between_surveys(float per_flush) const {
        return is_large ? square(per_flush) : per_flush;
    }

    growth::LightGrid light;
    glm::mat3 into_light{1};  // The grid is turned anew each flush, so that it leaves no mark.
    Vec3 light_shift{0};
};

// A place in a table of 2^`bits` for the unit cell that holds a point. Cells may share one.
inline std::uint32_t slot_of(Vec3 point, unsigned bits) {
    const glm::uvec3 cell(floor_to_int(point.x), floor_to_int(point.y), floor_to_int(point.z));
    return (cell.x * 0x9E3779B1U + cell.y * 0x85EBCA77U + cell.z * 0xC2B2AE3DU) >> (32 - bits);
}

// On all cores, unless there are obstacles: their light is found as it is asked for.
inline void for_each_bud_chunk(const Stand& stand, std::size_t size,
                               const std::function<void(Chunk)>& work) {
    const std::size_t count = stand.buds.size();
    if (stand.surroundings.is_open()) {
        for_each_chunk(count, size, work);
        return;
    }
    for (std::size_t index = 0; index < chunk_count(count, size); ++index)
        work({index, index * size, std::min(count, (index + 1) * size)});
}

}  // namespace tw::vigour
