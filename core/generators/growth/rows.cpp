// The rows of the growth generator. Aliases are TreeLib's names.
#include <fmt/format.h>

#include "core/generators/growth/descriptor.h"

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
         .help = "The least angle between two shoots from one node."},
        {.key = "upper_min_deviation", .alias = "TL_UPPER_MIN_DEVIATION", .label = "Seldom closer", .field = &Owner::upper_deviation, .range = {0, 3.1416}, .slider = {0, 1.5708}, .unit = Unit::radians,
         .idle = if_overridden<&HabitOverrides::upper_deviation>,
         .help = "Shoots from one node that would be closer than this are less likely."},

        {.key = "min_branch_age", .alias = "TL_MIN_BRANCH_AGE", .label = "Grows at least", .field = &Owner::min_age, .range = {0, 300}, .slider = {0, 40}, .unit = Unit::years,
         .idle = if_overridden<&HabitOverrides::min_age>,
         .help = "The shortest lifetime. A branch stops growing at its lifetime, and is shed at three times it."},
        {.key = "max_branch_age", .alias = "TL_MAX_BRANCH_AGE", .label = "Grows at most", .field = &Owner::max_age, .range = {0, 300}, .slider = {0, 60}, .unit = Unit::years,
         .idle = if_overridden<&HabitOverrides::max_age>,
         .help = "The longest lifetime. The trunk has none."},
    });
}

void add_whole_tree_rows(Table& table) {
    add_rows(table, growth_group(), {
        {.key = "age", .alias = "TL_AGE", .label = "Age", .field = &Growth::age, .range = {0, 200}, .slider = {0, 100}, .unit = Unit::years,
         .help = "An older tree continues the younger one."},
        {.key = "scale", .alias = "TL_SCALE", .label = "Scale", .field = &Growth::scale, .range = {0.001, 100}, .slider = {0.1, 3}, .unit = Unit::times,
         .help = "Multiplies every length."},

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
