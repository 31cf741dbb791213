// The rows of the growth generator. Aliases are TreeLib's names.
#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/document/generators/registry.h"

namespace tw {
namespace {

Group<Growth> growth_group() {
    return {"growth.", MemberOf<&Document::growth>(), stage::kSkeleton};
}

// For the whole tree's row of a setting that only branches have.
template <auto Override>
const char* if_overridden(const Document& document, int level) {
    const bool everywhere =
        std::ranges::all_of(std::span(document.growth.levels).subspan(1),
                            [](const HabitOverrides& own) { return (own.*Override).has_value(); });
    return level == 0 && everywhere ? "Every level on the Branches page overrides it." : nullptr;
}

const char* unless_species(const Document& document, int /*index*/) {
    return document.growth.architecture.is_on ? nullptr : "It needs Grow as a species.";
}

const char* unless_vigorous(const Document& document, int index) {
    if (const char* reason = unless_species(document, index)) return reason;
    return has_history(document) ? nullptr : "It needs Grow by vigour.";
}

const char* unless_single_stem(const Document& document, int index) {
    if (const char* reason = unless_species(document, index)) return reason;
    return document.growth.architecture.stems == 1 ? nullptr : "Several stems have no one leader.";
}

const char* unless_whorled(const Document& document, int index) {
    if (const char* reason = unless_single_stem(document, index)) return reason;
    return document.growth.architecture.whorl > 1 ? nullptr : "The limbs are not in whorls.";
}

const char* unless_old(const Document& document, int index) {
    if (const char* reason = unless_species(document, index)) return reason;
    const Growth& growth = document.growth;
    return growth.antiquity_at(growth.age) > 0 ? nullptr : "The tree is still too young.";
}

// clang-format off
// The same rows serve the whole tree and each level's overrides. A trunk is not a branch, so it
// has only the first few.
template <class Owner>
void add_habit_rows(Table& table, const Group<Owner>& group, bool trunk) {
    add_rows(table, group, {
        {.key = "segment_length", .alias = "TL_SEGMENT_LENGTH", .label = "Shoot length", .field = &Owner::segment_length, .range = {0.02, 10}, .slider = {0.1, 2}, .unit = Unit::metres,
         .help = "A year's growth at its most vigorous. Shoots are shorter in shade and with age."},
        {.key = "variance", .traits = trait::kMutates, .alias = "TL_VARIANCE", .label = "Gnarl", .field = &Owner::variance, .range = {0, 5}, .slider = {0, 1.2},
         .help = "How far chance bends each shoot. 0 gives straight branches."},
        {.key = "vertical_orientation", .traits = trait::kMutates, .alias = "TL_VERTICAL_ORIENTATION", .label = "Reach upward", .field = &Owner::vertical, .range = {-10, 10}, .slider = {-1, 2},
         .help = "How much shoots lean towards the sky. Negative values make them weep."},
    });
    if (trunk) return;
    add_rows(table, group, {
        {.key = "fleeting_orientation", .traits = trait::kMutates, .alias = "TL_FLEETING_ORIENTATION", .label = "Reach outward", .field = &Owner::fleeting, .range = {-10, 10}, .slider = {-0.5, 2},
         .idle = if_overridden<&HabitOverrides::fleeting>,
         .help = "How much shoots lean away from where their limb leaves the trunk."},
        {.key = "sag", .traits = trait::kMutates, .label = "Sag", .field = &Owner::sag, .range = {0, 20}, .slider = {0, 4},
         .idle = if_overridden<&HabitOverrides::sag>,
         .help = "How far branches bend under what they carry."},

        {.key = "branching", .label = "Branching", .field = &Owner::branching, .range = {0, 2}, .slider = {0, 1},
         .idle = if_overridden<&HabitOverrides::branching>,
         .help = "How readily buds open into new branches."},
        {.key = "ideal_child_deviation", .traits = trait::kMutates, .alias = "TL_IDEAL_CHILD_DEVIATION", .label = "Angle", .field = &Owner::ideal_deviation, .range = {0, 3.1416}, .unit = Unit::radians,
         .idle = if_overridden<&HabitOverrides::ideal_deviation>,
         .help = "The best angle between a new branch and its parent."},
        {.key = "child_deviation_tolerance", .alias = "TL_CHILD_DEVIATION_TOLERANCE", .label = "Tolerance", .field = &Owner::deviation_tolerance, .range = {0, 3.1416}, .slider = {0, 1.5708}, .unit = Unit::radians,
         .idle = if_overridden<&HabitOverrides::deviation_tolerance>,
         .help = "The furthest that a new branch may stray from that angle."},
        {.key = "lower_min_deviation", .alias = "TL_LOWER_MIN_DEVIATION", .label = "Never closer", .field = &Owner::lower_deviation, .range = {0, 3.1416}, .slider = {0, 1.5708}, .unit = Unit::radians,
         .idle = if_overridden<&HabitOverrides::lower_deviation>,
         .help = "The least angle between two shoots from one node. For a species, it is between a shoot and its parent."},
        {.key = "upper_min_deviation", .alias = "TL_UPPER_MIN_DEVIATION", .label = "Seldom closer", .field = &Owner::upper_deviation, .range = {0, 3.1416}, .slider = {0, 1.5708}, .unit = Unit::radians,
         .idle = if_overridden<&HabitOverrides::upper_deviation>,
         .help = "Shoots that would be closer than this are less likely."},

        {.key = "min_branch_age", .alias = "TL_MIN_BRANCH_AGE", .label = "Grows at least", .field = &Owner::min_age, .range = {0, 300}, .slider = {0, 40}, .unit = Unit::years,
         .idle = if_overridden<&HabitOverrides::min_age>,
         .help = "The shortest lifetime. A branch stops growing at its lifetime, and is shed at three times it. In a species, only its leading shoot dies."},
        {.key = "max_branch_age", .alias = "TL_MAX_BRANCH_AGE", .label = "Grows at most", .field = &Owner::max_age, .range = {0, 300}, .slider = {0, 60}, .unit = Unit::years,
         .idle = if_overridden<&HabitOverrides::max_age>,
         .help = "The longest lifetime. The trunk has none."},
    });
}

void add_architecture_rows(Table& table) {
    const auto own = [](auto& document, int) -> auto& { return document.growth.architecture; };
    Group<Architecture> group{"growth.", own, stage::kSkeleton};
    add_rows(table, group, {
        {.key = "architecture", .label = "Grow as a species", .field = &Architecture::is_on,
         .help = "Gives the tree a life from sapling to veteran, with the size, crown and branching that are set below. Off, it grows year by year, with no set form."},
    });
    group.idle = unless_species;
    add_rows(table, group, {
        {.key = "by_vigour", .label = "Grow by vigour", .field = &Architecture::by_vigour,
         .help = "Light decides which limbs win, and the tree answers cuts, wind and neighbours. It is off in a species that was stored in format 2, which so keeps its limbs."},
        {.key = "mature_height", .label = "Full height", .field = &Architecture::height, .range = {0.2, 150}, .slider = {3, 45}, .unit = Unit::metres,
         .help = "The height that it nears in old age, in the open. Shoot length sets how soon."},
        {.key = "crown_width", .traits = trait::kMutates, .label = "Crown width", .field = &Architecture::width, .range = {0.05, 3}, .slider = {0.15, 1.5}, .unit = Unit::times,
         .help = "A mature crown's width, as a share of the tree's height."},
        {.key = "widest_at", .traits = trait::kMutates, .label = "Widest at", .field = &Architecture::widest_at, .range = {0, 0.9},
         .help = "How far up the crown it is widest: near 0 for a fir, and near 0.8 for an umbrella."},
        {.key = "roundness", .label = "Roundness", .field = &Architecture::roundness, .range = {0, 1},
         .help = "The top of a mature crown: 0 is a spire, 0.5 a dome and 1 flat. A young tree is more pointed."},
        {.key = "crown_base", .label = "Crown base", .field = &Architecture::crown_base, .range = {0, 0.85},
         .help = "The share of a mature tree's height below which its foliage has died."},
        {.key = "irregularity", .traits = trait::kMutates, .label = "Irregularity", .field = &Architecture::irregularity, .range = {0, 1.5}, .slider = {0, 1},
         .help = "How far some limbs outgrow others, and stand apart as masses with hollows between them."},
        {.key = "spreading", .label = "Spreads with age", .field = &Architecture::spreading, .range = {0, 1.5}, .slider = {0, 1}, .idle = unless_old,
         .help = "How much wider and flatter the crown goes on growing once the tree has its height."},
        {.key = "crowding", .label = "In a wood", .field = &Architecture::crowding, .range = {0, 1},
         .help = "At 0 it stands in the open. At 1 other trees draw it up, with a long bare trunk and a small crown."},

        {.key = "stems", .label = "Stems", .field = &Architecture::stems, .range = {1, 24}, .slider = {1, 9}, .help = "How many rise from the ground."},
        {.key = "fork_at", .label = "Leader dies at", .field = &Architecture::fork_at, .range = {0.02, 1}, .idle = unless_single_stem,
         .help = "The share of its full height at which the trunk gives way to several limbs. At 1 it keeps one leader."},
        {.key = "forking", .traits = trait::kMutates, .label = "Forking", .field = &Architecture::forking, .range = {0, 1},
         .help = "A branch's leading shoot dies at the end of its lifetime. This is the chance that two take over. Otherwise one does, and leaves an elbow."},
        {.key = "whorl", .label = "Whorl", .field = &Architecture::whorl, .range = {1, 9}, .idle = unless_single_stem,
         .help = "How many limbs leave the trunk together: 1 for an oak, 2 for a maple and 5 for a fir."},
        {.key = "tier", .label = "Tiers", .field = &Architecture::tier, .range = {1, 8}, .unit = Unit::times, .idle = unless_whorled,
         .help = "The distance between whorls, in shoots. More parts the crown into tiers."},
        {.key = "flat_sprays", .label = "Flat sprays", .field = &Architecture::flatness, .range = {0, 1},
         .help = "Keeps side branches level with the limb that bears them, as a beech and a cedar do."},
        {.key = "spurs", .label = "Short shoots", .field = &Architecture::spurs, .range = {0, 1},
         .help = "The share of buds that make only a short leafy spur, as a ginkgo's do. The rest make long shoots."},
        {.key = "weeping", .label = "Weeping", .field = &Architecture::weeping, .range = {0, 1},
         .help = "How many twigs hang straight down, and how far."},
        {.key = "sprouts", .label = "Sprouts", .field = &Architecture::sprouts, .range = {0, 1},
         .help = "How readily the trunk and old limbs put out tufts of new shoots."},
        {.key = "shade_tolerance", .label = "Shade tolerance", .field = &Architecture::shade_tolerance, .range = {0, 1}, .idle = unless_vigorous,
         .help = "How little light a branch can live on. A beech has much and a deep crown, and a birch has little."},

        {.key = "wind", .label = "Prevailing wind", .field = &Architecture::wind, .range = {0, 1}, .idle = unless_vigorous,
         .help = "Sweeps the crown to one side as it grows, and kills the buds that face the wind."},
        {.key = "wind_towards", .label = "Blows towards", .field = &Architecture::wind_towards, .range = {-360, 360}, .slider = {-180, 180}, .unit = Unit::degrees,
         .idle = [](const Document& d, int i) { return d.growth.architecture.wind > 0 ? unless_vigorous(d, i) : "No wind prevails."; },
         .help = "From the front, 0 is towards you and 90 is to the right."},
        {.key = "side_light", .label = "Side light", .field = &Architecture::side_light, .range = {0, 1}, .idle = unless_vigorous,
         .help = "The tree reaches for that side and is bare on the other, as at the edge of a wood."},
        {.key = "light_from", .label = "Light from", .field = &Architecture::light_from, .range = {-360, 360}, .slider = {-180, 180}, .unit = Unit::degrees,
         .idle = [](const Document& d, int i) { return d.growth.architecture.side_light > 0 ? unless_vigorous(d, i) : "The light is even."; },
         .help = "From the front, 0 is from your side and 90 is from the right."},
    });
}

void add_whole_tree_rows(Table& table) {
    add_rows(table, growth_group(), {
        {.key = "age", .alias = "TL_AGE", .label = "Age", .field = &Growth::age, .range = {0, 200}, .slider = {0, 100}, .unit = Unit::years,
         .help = "An older tree continues the younger one."},
        {.key = "scale", .alias = "TL_SCALE", .label = "Scale", .field = &Growth::scale, .range = {0.001, 100}, .slider = {0.1, 3}, .unit = Unit::times,
         .help = "Multiplies every length."},
    });
    add_architecture_rows(table);
    add_rows(table, growth_group(), {
        {.key = "only_trunk", .label = "Only trunk", .field = &Growth::only_trunk, .range = {0, kMostGroveTrunks + 1},
         .idle = [](const Document& d, int i) { return d.grove.empty() ? "It is no grove." : unless_vigorous(d, i); },
         .help = "Shows and exports one tree of a grove, with its foot at the origin. The first is 1, and 0 is all."},

        {.key = "apical_control", .traits = trait::kMutates, .label = "Leader", .field = &Growth::apical_control, .range = {0, 1},
         .help = "Apical control: how far the trunk holds its branches back. 0 spreads like an oak, and 1 rises like a fir."},
        {.key = "shade", .label = "Shade", .field = &Growth::shade, .range = {0, 5}, .slider = {0.1, 2},
         .help = "How much light leaves take from shoots behind them. More gives a sparser, hollower crown."},
        {.key = "clear_trunk", .label = "Bare trunk", .field = &Growth::clear_trunk, .range = {0, 100}, .slider = {0, 10}, .unit = Unit::times,
         .help = "In shoot lengths. Below this height, limbs live no longer than they must and undergrowth takes the light."},
        {.key = "clearance", .label = "Clearance", .field = &Growth::clearance, .range = {0, 1}, .slider = {0, 0.5}, .unit = Unit::times,
         .help = "The room that a shoot needs from other branches, in shoot lengths."},

        {.key = "generation_radius", .alias = "TL_GENERATION_RADIUS", .label = "Yearly gain", .field = &Growth::generation_radius, .range = {0.0001, 0.5}, .slider = {0.002, 0.03}, .unit = Unit::metres,
         .help = "The radius that a stem gains in a year."},
        {.key = "pipe_model", .label = "By load", .field = &Growth::pipe_model, .range = {0, 1},
         .help = "At 0 a stem thickens by its age alone, and at 1 by how much grows from it."},
        {.key = "flare", .label = "Root flare", .field = &Growth::flare, .range = {0, 5}, .slider = {0, 2},
         .help = "How much wider the trunk is at the ground."},
        {.key = "auto_balance", .alias = "TL_AUTO_BALANCE", .label = "Balance", .field = &Growth::auto_balance,
         .help = "Bends the tree until its weight is over its foot."},

        {.key = "leaf_size", .traits = trait::kPlainLeaves, .alias = "TL_LEAF_SIZE", .label = "Size", .field = &Growth::leaf_size, .range = {0.001, 20}, .slider = {0.1, 2.5}, .unit = Unit::metres,
         .help = "The length of one batch of leaves."},
        {.key = "leaf_width", .traits = trait::kPlainLeaves | trait::kLeafWidth, .label = "Width", .field = &Growth::leaf_width, .range = {0.01, 10}, .slider = {0.1, 1.5}, .unit = Unit::times,
         .help = "A batch's width as a share of its length."},
        {.key = "batch_leaves", .traits = trait::kPlainLeaves, .label = "Per batch", .field = &Growth::batch_leaves, .range = {1, 60}, .stages = stage::kLeafTexture,
         .help = "How many leaves each batch shows."},
        {.key = "leaf_ideal_age", .traits = trait::kPlainLeaves, .alias = "TL_LEAF_IDEAL_BRANCH_AGE", .label = "Best age", .field = &Growth::leaf_ideal_age, .range = {0, 300}, .slider = {0, 20}, .unit = Unit::years,
         .help = "Wood of this age is the likeliest to bear a batch. The end of a branch always does."},
        {.key = "leaf_age_tolerance", .traits = trait::kPlainLeaves, .alias = "TL_LEAF_BRANCH_AGE_TOLERANCE", .label = "Tolerance", .field = &Growth::leaf_age_tolerance, .range = {0, 300}, .slider = {0, 20}, .unit = Unit::years,
         .help = "Wood further than this from the best age bears none."},
    });
}
// clang-format on

}  // namespace

void add_grove_list(TableOf<Document>& table) {
    // clang-format off
    add_list<&Document::grove>(table, "grove", kMostGroveTrunks, stage::kSkeleton, {
        {.key = "position", .traits = trait::kRequired, .label = "Position", .field = &GroveTrunk::position, .range = {-kMostPlace, kMostPlace}, .slider = {-15, 15},
         .help = "Where it stands, in metres from the first tree, whatever its height. A climber's is a spot in the set."},
        {.key = "planted", .label = "Planted", .field = &GroveTrunk::planted, .range = {0, 200}, .slider = {0, 50}, .unit = Unit::years,
         .help = "The first tree's age when it was planted."},
    });
    // clang-format on
}

void add_growth_rows(Table& table) {
    add_whole_tree_rows(table);
    const auto habit = [](auto& document, int) -> auto& { return document.growth.habit; };
    add_habit_rows<Habit>(table, {"growth.", habit, stage::kSkeleton}, false);
    const auto overrides = [](auto& document, int level) -> auto& {
        return document.growth.levels[level];
    };
    for (int level = 0; level < Growth::kLevelSets; ++level) {
        add_habit_rows<HabitOverrides>(table,
                                       {.key_prefix = fmt::format("growth.levels.{}.", level),
                                        .owner = overrides,
                                        .stages = stage::kSkeleton,
                                        .index = level,
                                        .inherits_from = "growth."},
                                       level == 0);
    }
}

}  // namespace tw
