// A growing tree. Lengths are in units of the tree's segment length, so that its size changes
// nothing else.
#pragma once

#include <vector>

#include <functional>
#include "core/document/growth.h"
#include "core/structure/joint_graph.h"

namespace tw::growth {

// Saved trees depend on these numbers: add to the list, but never renumber it.
enum class Draw : std::uint8_t {
    seed = 1,
    shoot = 2,
    bud = 3,
    sprout = 4,
    heading = 5,
    lifetime = 6,
    length = 7,
    leaf = 8,
    pose = 9,
    fate = 10,
    lobe = 11
};

inline constexpr int kMostSprouts = 3;
inline constexpr int kNever = 1 << 30;

// A species keeps its own record of what lives (species_tree.h), and leaves these as they start: a
// shoot's next, sprouts and light; a branch's last, lifetime and is_shed; and the plant's living.
// Its `year` counts flushes.

// One year's growth of one branch. Parents come first, and nothing is removed.
struct Shoot {
    Key key;
    Vec3 tip;
    Vec3 direction;
    std::uint32_t parent;  // kNoJoint on the seed, which has no length.
    std::uint32_t branch;
    int year;
    std::uint32_t next = kNoJoint;  // Of its own branch.
    std::array<std::uint32_t, kMostSprouts> sprouts{kNoJoint, kNoJoint, kNoJoint};
    float light = 1;         // At its tip, when last measured.
    int bare_from = kNever;  // The first year in which it cast no shade.
    int shed_in = kNever;
};

struct Branch {
    std::uint32_t last;    // Among the shoots.
    std::uint32_t parent;  // kNoJoint on the trunk.
    Vec3 root;             // Where its limb leaves the trunk.
    int level;
    int year;
    int limb_year;  // When that limb began.
    float lifetime;
    bool is_shed = false;
    float best_light = 1;  // Of all that it bears.
};

struct Plant {
    std::vector<Shoot> shoots;
    std::vector<Branch> branches;
    std::vector<std::uint32_t> living;  // Shoots, in order.
    int years = 0;
    std::vector<float> dates{0};        // The tree's age as each `year` of shoots ends.
    std::vector<float> undergrowth{0};  // Its height as each began.
};

// Grows one plant on from where it last stopped, until its last date is not before `age`. After a
// failure it is of no more use. What it was made from must outlive it.
using Grower = std::function<Result<const Plant*>(float age)>;

}  // namespace tw::growth
