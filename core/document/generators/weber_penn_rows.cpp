// The rows of the Weber-Penn generator. Aliases are the paper's names, or Arbaro's.
#include <fmt/core.h>

#include <array>

#include "core/document/generators/registry.h"

namespace tw {
namespace {

constexpr std::array<Choice, 9> kShapes{{
    {"conical", "Cone"},
    {"spherical", "Sphere"},
    {"hemispherical", "Dome"},
    {"cylindrical", "Cylinder"},
    {"tapered_cylindrical", "Tapered cylinder"},
    {"flame", "Flame"},
    {"inverse_conical", "Inverted cone"},
    {"tend_flame", "Broad flame"},
    {"envelope", "Pruning envelope"},
}};

const char* without_branches(const Document& document, int /*index*/) {
    return document.weber_penn.level_count < 2 ? "The tree has only a trunk." : nullptr;
}

const char* without_leaves(const Document& document, int index) {
    if (document.weber_penn.leaves == 0) return "The tree has no leaves.";
    return without_branches(document, index);
}

const char* without_pruning(const Document& document, int /*index*/) {
    return document.weber_penn.prune_ratio > 0 ? nullptr : "Pruning strength is 0.";
}

const char* without_envelope(const Document& document, int /*index*/) {
    const WeberPenn& tree = document.weber_penn;
    const bool used = tree.prune_ratio > 0 || tree.shape == Shape::envelope ||
                      tree.leaf_distribution == Shape::envelope;
    return used ? nullptr : "Pruning strength is 0.";
}

const char* without_stems(const Document& document, int level) {
    return level >= document.weber_penn.level_count ? "The tree has no stems at this level."
                                                    : nullptr;
}

// The level after the last one holds the angles of the leaves.
const char* without_stems_or_leaves(const Document& document, int level) {
    const WeberPenn& tree = document.weber_penn;
    if (level != tree.level_count || tree.leaves == 0 || !document.has_plain_leaves())
        return without_stems(document, level);
    return tree.leaves == -1 ? "A fan of one leaf points straight on." : nullptr;
}

const char* without_joints(const Document& document, int level) {
    if (const char* reason = without_stems(document, level)) return reason;
    return document.weber_penn.levels[level].segments < 2
               ? "A stem of one segment cannot bend or fork."
               : nullptr;
}

const char* without_forks(const Document& document, int level) {
    if (const char* reason = without_joints(document, level)) return reason;
    const WeberPenn& tree = document.weber_penn;
    return tree.levels[level].splits > 0 || (level == 0 && tree.base_splits > 0)
               ? nullptr
               : "These stems do not fork.";
}

const char* with_plain_pole(const Document& document, int /*index*/) {
    const WeberPenn& tree = document.weber_penn;
    const bool is_plain = tree.level_count == 1 && without_forks(document, 0) != nullptr &&
                          tree.prune_ratio == 0 && tree.trunk_scale == 1 && tree.trunk_scale_v == 0;
    return is_plain ? "They are the same for a lone trunk." : nullptr;
}

Group<WeberPenn> tree_group(Condition<Document> idle = nullptr) {
    return {.key_prefix = "weber_penn.",
            .owner = MemberOf<&Document::weber_penn>(),
            .stages = stage::kSkeleton,
            .traits = trait::kBlends,
            .idle = idle,
            .alias_source = AliasSource::paper};
}

Group<Level> level_group(int level) {
    return {.key_prefix = fmt::format("weber_penn.levels.{}.", level),
            .owner = [](auto& document, int index) -> auto& {
                return document.weber_penn.levels[index];
            },
            .stages = stage::kSkeleton,
            .traits = trait::kBlends,
            .index = level,
            .idle = without_stems,
            .alias_prefix = std::to_string(level),
            .alias_source = AliasSource::paper};
}

// clang-format off
void add_tree_rows(Table& table) {
    add_rows(table, tree_group(), {
        {.key = "scale", .alias = "Scale", .label = "Size", .field = &WeberPenn::scale,
         .range = {0.01, 500}, .slider = {0.5, 40}, .unit = Unit::metres,
         .help = "The tree's overall size. Every stem's length follows from it.",
         .variation = {&WeberPenn::scale_v, {0, 500}, {0, 10}}},
        {.key = "z_scale", .traits = trait::kNotInArbaro, .alias = "ZScale", .label = "Stretch", .field = &WeberPenn::z_scale,
         .range = {0.05, 20}, .slider = {0.3, 2}, .unit = Unit::times,
         .help = "Stretches or squashes the finished tree vertically.",
         .variation = {&WeberPenn::z_scale_v, {0, 10}, {0, 0.5}, "", trait::kNotInArbaro}},
    });
    add_rows(table, tree_group(without_branches), {
        {.key = "shape", .alias = "Shape", .label = "Crown shape", .field = &WeberPenn::shape,
         .choices = kShapes, .help = "How the main branches' length changes up the trunk."},
        {.key = "base_size", .traits = trait::kMutates, .alias = "BaseSize", .label = "Bare trunk", .field = &WeberPenn::base_size,
         .range = {0, 1}, .help = "The share of the trunk below the first branch."},
        {.key = "level_count", .alias = "Levels", .label = "Levels", .field = &WeberPenn::level_count,
         .range = {1, 9}, .slider = {1, 5}, .idle = [](const Document&, int) -> const char* { return nullptr; },
         .help = "Generations of stems, the trunk included. Those past level 3 use its settings."},
        {.key = "attraction_up", .traits = trait::kMutates, .alias = "AttractionUp", .label = "Reach for sky",
         .field = &WeberPenn::attraction_up, .range = {-50, 50}, .slider = {-4, 4},
         .idle = [](const Document& d, int) { return without_stems(d, 2); },
         .help = "Bends stems of level 2 and deeper upward. Negative values make them weep."},
    });
    add_rows(table, tree_group(), {
        {.key = "ratio", .traits = trait::kMutates, .alias = "Ratio", .label = "Thickness", .field = &WeberPenn::ratio,
         .range = {0.0001, 2}, .slider = {0.003, 0.08},
         .help = "The trunk's radius as a share of its length. Branches follow it."},
        {.key = "ratio_power", .alias = "RatioPower", .label = "Branch thinning",
         .field = &WeberPenn::ratio_power, .range = {-5, 10}, .slider = {0.5, 2.5}, .idle = without_branches,
         .help = "How much thinner than its parent a short branch is. Higher gives finer twigs."},

        {.key = "arbaro_mode", .label = "Arbaro's rules", .field = &WeberPenn::arbaro_mode, .idle = with_plain_pole,
         .help = "Follows Arbaro where it departs from the paper: in the cone, forks, attraction, "
                 "trunk width and the lower envelope."},
    });
}

void add_trunk_rows(Table& table) {
    add_rows(table, tree_group(), {
        {.key = "trunk_scale", .alias = "0Scale", .label = "Width", .field = &WeberPenn::trunk_scale,
         .range = {0.01, 20}, .slider = {0.3, 3}, .unit = Unit::times,
         .help = "An extra factor on the trunk's radius.",
         .variation = {&WeberPenn::trunk_scale_v, {0, 10}, {0, 0.5}}},
        {.key = "flare", .alias = "Flare", .label = "Root flare", .field = &WeberPenn::flare,
         .range = {-1, 20}, .slider = {0, 3},
         .help = "Widens the trunk where it meets the ground. 1 doubles its radius there."},
        {.key = "lobes", .alias = "Lobes", .label = "Lobes", .field = &WeberPenn::lobes,
         .range = {0, 40}, .slider = {0, 12},
         .idle = [](const Document& d, int) { return d.weber_penn.lobe_depth == 0 ? "Lobe depth is 0." : nullptr; },
         .help = "Ridges around the trunk, such as buttresses or ribs."},
        {.key = "lobe_depth", .alias = "LobeDepth", .label = "Lobe depth", .field = &WeberPenn::lobe_depth,
         .range = {0, 1}, .slider = {0, 0.4},
         .idle = [](const Document& d, int) { return d.weber_penn.lobes == 0 ? "The trunk has no lobes." : nullptr; },
         .help = "How far the ridges stand out, as a share of the radius."},
        {.key = "base_splits", .alias = "0BaseSplits", .label = "Forks at base", .field = &WeberPenn::base_splits,
         .range = {0, 50}, .slider = {0, 6}, .idle = without_joints,
         .help = "Extra leaders that part from the trunk after its first segment."},
    });
}

void add_placement_rows(Table& table, int level) {
    const bool trunk = level == 0;
    add_rows(table, level_group(level), {
        {.key = "branches", .traits = trunk ? 0 : trait::kMutates, .alias = "Branches", .label = trunk ? "Trunks" : "Count",
         .field = &Level::branches, .range = trunk ? Range{1, 1000} : Range{-2000, 2000},
         .slider = trunk ? Range{1, 12} : Range{0, 150},
         .help = trunk ? "How many trunks rise from the ground."
                       : "The most stems that one parent bears. A negative number puts them in a fan at its tip."},
        {.key = "distribution", .alias = "BranchDist", .label = trunk ? "Scatter" : "Spacing",
         .field = &Level::distribution, .range = {0, trunk ? 100. : 1.}, .slider = {0, trunk ? 3. : 1.},
         .unit = trunk ? Unit::metres : Unit::none,
         .help = trunk ? "How far a trunk may stand from the centre."
                       : "1 spreads the stems along each segment of the parent; 0 gathers them in whorls."},
        {.key = "down_angle", .traits = trait::kMutates, .alias = "DownAngle", .label = trunk ? "Splay" : "Angle",
         .field = &Level::down_angle, .range = {-180, 180}, .slider = {0, trunk ? 60. : 140.},
         .unit = Unit::degrees, .idle = without_stems_or_leaves,
         .help = trunk ? "The angle between a trunk and the vertical." : "The angle between a stem or leaf and its parent.",
         .variation = {&Level::down_angle_v, {-180, 180}, {trunk ? 0. : -90., 90},
                       trunk ? "" : "Positive values vary the angle at random. Negative ones open the low "
                                    "branches and close the high ones.", trait::kSignPicksMethod}},
        {.key = "rotate", .traits = trait::kSignPicksMethod, .alias = "Rotate", .label = "Spiral", .field = &Level::rotate,
         .range = {-360, 360}, .slider = {-180, 180}, .unit = Unit::degrees, .idle = without_stems_or_leaves,
         .help = "The turn from one sibling to the next. Negative values alternate sides in a flat "
                 "spray. In a fan, this is its whole angle.",
         .variation = {&Level::rotate_v, {-360, 360}, {0, 180}}},
    });
}

void add_stem_rows(Table& table, int level) {
    const Group<Level> group = level_group(level);
    add_rows(table, group, {
        {.key = "length", .traits = level == 0 ? 0 : trait::kMutates, .alias = "Length", .label = "Length", .field = &Level::length,
         .range = {level == 0 ? 0.001 : 0, 100}, .slider = {0.01, 1.5}, .unit = Unit::times,
         .help = level == 0 ? "The trunk's length as a share of the tree's size."
                            : "A stem's greatest length as a share of its parent's.",
         .variation = {&Level::length_v, {0, 10}, {0, 0.5}}},
        {.key = "taper", .alias = "Taper", .label = "Taper", .field = &Level::taper, .range = {0, 3},
         .help = "0 is a cylinder, 1 a cone, 2 a rounded end and 3 a string of spheres."},
        {.key = "segments", .alias = "CurveRes", .label = "Segments", .field = &Level::segments,
         .range = {1, 200}, .slider = {1, 20},
         .help = "Straight pieces in a stem. It can bend and fork only where two meet."},
        {.key = "curve", .traits = trait::kMutates, .alias = "Curve", .label = "Curve", .field = &Level::curve,
         .range = {-1080, 1080}, .slider = {-180, 180}, .unit = Unit::degrees, .idle = without_joints,
         .help = "The whole bend of a stem. Positive values droop and negative ones lift."},
        {.key = "curve_back", .traits = trait::kMutates, .alias = "CurveBack", .label = "Curve back", .field = &Level::curve_back,
         .range = {-1080, 1080}, .slider = {-180, 180}, .unit = Unit::degrees, .idle = without_joints,
         .help = "Unless it is 0, the bend of the stem's outer half, while Curve bends the inner: an S."},
        {.key = "curve_variation", .traits = trait::kMutates | trait::kSignPicksMethod, .alias = "CurveV", .label = "Gnarl", .field = &Level::curve_v,
         .range = {-89, 2000}, .slider = {-60, 300}, .unit = Unit::degrees,
         .help = "Random bending along the stem. Negative values coil it into a helix of that slope."},

        {.key = "splits", .alias = "SegSplits", .label = "Forks", .field = &Level::splits,
         .range = {0, 20}, .slider = {0, 1}, .idle = without_joints,
         .help = "Forks at each joint, on average. They multiply quickly: 0.2 is plenty."},
        {.key = "split_angle", .traits = trait::kMutates, .alias = "SplitAngle", .label = "Fork angle", .field = &Level::split_angle,
         .range = {0, 180}, .slider = {0, 90}, .unit = Unit::degrees, .idle = without_forks,
         .help = "How far from the vertical the arms of a fork tilt.",
         .variation = {&Level::split_angle_v, {0, 180}, {0, 45}}},
    });
}

void add_leafing_rows(Table& table) {
    Group<WeberPenn> group = tree_group(without_leaves);
    group.traits |= trait::kPlainLeaves;
    add_rows(table, group, {
        {.key = "leaves", .alias = "Leaves", .label = "Per twig", .field = &WeberPenn::leaves,
         .range = {-5000, 5000}, .slider = {0, 100}, .idle = without_branches,
         .help = "The most leaves on one stem of the last level. A negative number makes a fan at its tip.", .in_layer = "leaf.blades"},
        {.key = "leaf_distribution", .alias = "LeafDistrib", .label = "Distribution",
         .field = &WeberPenn::leaf_distribution, .choices = kShapes,
         .idle = [](const Document& d, int) -> const char* {
             return d.weber_penn.leaves < 0 ? "The leaves are in fans." : without_leaves(d, 0); },
         .help = "Which twigs get most leaves. Cone favours those near their branch's tip.", .in_layer = "layers.0.distribution"},
        {.key = "leaf_quality", .alias = "LeafQuality", .label = "Quality", .field = &WeberPenn::leaf_quality,
         .range = {0.001, 1}, .slider = {0.05, 1},
         .help = "Lower values give fewer, larger leaves of the same total area.", .in_layer = "leaf.blades and leaf.blade_length"},

        {.key = "leaf_scale", .alias = "LeafScale", .label = "Length", .field = &WeberPenn::leaf_scale,
         .range = {0.0001, 20}, .slider = {0.02, 0.6}, .unit = Unit::metres, .help = "The length of a leaf's blade.", .in_layer = "leaf.blade_length"},
        {.key = "leaf_scale_x", .traits = trait::kLeafWidth, .alias = "LeafScaleX", .label = "Width", .field = &WeberPenn::leaf_scale_x,
         .range = {0.001, 20}, .slider = {0.05, 1.5}, .unit = Unit::times,
         .idle = [](const Document& d, int) { return leaf_of(d.layers).look.fit && !leaf_of(d.layers).look.image.empty() ? "The leaf is fitted to your image." : without_leaves(d, 0); },
         .help = "A leaf's width as a share of its length.", .in_layer = "leaf.blade_width"},
        {.key = "leaf_stem_length", .alias = "LeafStemLen", .label = "Gap", .field = &WeberPenn::leaf_stem_length,
         .range = {-100, 100}, .slider = {0, 1.5}, .unit = Unit::times,
         .help = "The distance from twig to blade, in leaf lengths. A stalk that is drawn is never cut short.", .in_layer = "leaf.gap"},
        {.key = "leaf_bend", .alias = "LeafBend", .label = "Seek light", .field = &WeberPenn::leaf_bend,
         .range = {0, 1}, .help = "Turns leaves to face outward and upward.", .in_layer = "leaf.seek_light"},
    });
}

void add_pruning_rows(Table& table) {
    add_rows(table, tree_group(without_envelope), {
        {.key = "prune_ratio", .alias = "PruneRatio", .label = "Strength", .field = &WeberPenn::prune_ratio,
         .range = {0, 1}, .idle = without_branches,
         .help = "How firmly branches are shortened to fit the envelope. 0 turns pruning off."},
        {.key = "prune_width", .traits = trait::kMutates, .alias = "PruneWidth", .label = "Width", .field = &WeberPenn::prune_width,
         .range = {0, 5}, .slider = {0.05, 1}, .unit = Unit::times, .idle = without_pruning,
         .help = "The envelope's greatest radius, as a share of the tree's size."},
        {.key = "prune_width_peak", .traits = trait::kMutates, .alias = "PruneWidthPeak", .label = "Widest at",
         .field = &WeberPenn::prune_width_peak, .range = {0, 1},
         .help = "How far up the crown the envelope is widest."},
        {.key = "prune_power_high", .alias = "PrunePowerHigh", .label = "Top curve",
         .field = &WeberPenn::prune_power_high, .range = {0, 20}, .slider = {0, 3},
         .help = "Above the widest part: under 1 bulges, 1 is straight and over 1 is hollow."},
        {.key = "prune_power_low", .alias = "PrunePowerLow", .label = "Bottom curve",
         .field = &WeberPenn::prune_power_low, .range = {0, 20}, .slider = {0, 3},
         .help = "Below the widest part: under 1 bulges, 1 is straight and over 1 is hollow."},
    });
}
// clang-format on

}  // namespace

void add_weber_penn_rows(Table& table) {
    add_tree_rows(table);
    add_trunk_rows(table);
    add_stem_rows(table, 0);
    add_placement_rows(table, 0);
    for (int level = 1; level < WeberPenn::kLevelSets; ++level) {
        add_placement_rows(table, level);
        add_stem_rows(table, level);
    }
    add_leafing_rows(table);
    add_pruning_rows(table);
}

}  // namespace tw
