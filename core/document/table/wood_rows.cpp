// The rows of the wood's form and history.
#include "core/document/table/groups.h"

namespace tw {
namespace {

constexpr const char* kPlainWood = "A stylised tree has plain wood.";

const char* unless_textured(const Document& document, int /*index*/) {
    return document.style.is_on() ? kPlainWood : nullptr;
}

const char* unless_fused(const Document& document, int /*index*/) {
    if (document.style.is_on()) return kPlainWood;
    return is_fused(document) ? nullptr : "It needs One surface, on the Wood page.";
}

const char* if_fused_anyway(const Document& document, int /*index*/) {
    if (document.style.is_on()) return kPlainWood;
    if (aged_wood(document).age > 0)
        return document.wood.age > 0 ? "Wear has turned it on."
                                     : "The tree's great age has turned it on.";
    return std::ranges::any_of(document.edits, &StemEdit::is_wound)
               ? "A break, knot, burl or hollow has turned it on."
               : nullptr;
}

const char* unless_rooted(const Document& document, int /*index*/) {
    return aged_wood(document).roots > 0 ? nullptr : "The tree has no surface roots.";
}

const char* unless_propped(const Document& document, int /*index*/) {
    return document.wood.prop_roots > 0 ? nullptr : "The tree has no prop roots.";
}

const char* unless_changing(const Document& document, int index) {
    return document.wood.upper_from < 1 ? unless_fused(document, index)
                                        : "The bark is the same to the top.";
}

const char* name_of_age(double age) {
    return age == 0 ? "Pristine" : age < 0.4 ? "Mature" : age <= 0.7 ? "Veteran" : "Ancient";
}

// clang-format off
void add_shape_rows(Table& table, const Group<Wood>& group) {
    add_rows(table, group, {
        {.key = "age", .label = "Wear", .field = &Wood::age, .range = {0, 1},
         .help = "From pristine to ancient. It adds roots, fluting, burls, knots, stubs, moss, dead and broken limbs, and at last a hollow.", .name_of = name_of_age},
        {.key = "fused", .label = "One surface", .field = &Wood::fused,
         .idle = if_fused_anyway,
         .help = "Fuses the trunk, roots and thick limbs, with real furrows and bark that ages along them. A draft shows while a slider moves.", .is_implied = is_fused},

        {.key = "roots", .label = "Roots", .field = &Wood::roots, .range = {0, 16}, .slider = {0, 10}, .help = "Buttresses that run into surface roots, which wander, fork and dive."},
        {.key = "buttress", .label = "Buttresses", .field = &Wood::buttress, .range = {0, 3}, .slider = {0, 2}, .unit = Unit::times, .idle = unless_rooted,
         .help = "How high and far the roots stand out from the trunk."},
        {.key = "root_reach", .label = "Root reach", .field = &Wood::root_reach, .range = {0.5, 30}, .slider = {1, 12}, .unit = Unit::times, .idle = unless_rooted,
         .help = "How far they run before they dive, in the trunk's radii. On stone they run on until they find soil."},
        {.key = "prop_roots", .label = "Prop roots", .field = &Wood::prop_roots, .range = {0, 60}, .slider = {0, 30}, .help = "Roots that arch from the trunk to the ground, as a mangrove's do."},
        {.key = "prop_height", .label = "Prop height", .field = &Wood::prop_height, .range = {0.01, 0.8}, .slider = {0.02, 0.4},
         .idle = unless_propped,
         .help = "Where the highest starts, as a share of the tree's height."},
        {.key = "prop_forks", .label = "Prop forks", .field = &Wood::prop_forks, .range = {0, 1}, .idle = unless_propped, .help = "How often a prop root throws out another arch before it lands."},
        {.key = "aerial_roots", .label = "Aerial roots", .field = &Wood::aerial_roots, .range = {0, 400}, .slider = {0, 120},
         .help = "Roots that drop from the limbs to whatever is below, as a banyan's do. Those that have landed thicken."},
        {.key = "slope", .traits = trait::kHasNoBetween | trait::kOfAnyPlant, .label = "Slope", .field = &Wood::slope, .range = {0, 45}, .unit = Unit::degrees, .help = "Of the ground that the tree is planted in. Its foot and roots follow it."},
        {.key = "downhill", .traits = trait::kHasNoBetween | trait::kOfAnyPlant, .label = "Downhill", .field = &Wood::downhill, .range = {-360, 360}, .slider = {-180, 180}, .unit = Unit::degrees,
         .idle = [](const Document& d, int) { return d.wood.slope > 0 ? nullptr : "The ground is level."; },
         .help = "The bearing towards which the ground falls. 0 is +Z, and 90 is +X."},

        {.key = "forking", .label = "Forking", .field = &Wood::forking, .range = {0, 1},
         .help = "Has neighbouring branches share their wood, so that limbs fork again and again instead of radiating. The crown keeps its shape."},
        {.key = "pipe_model", .label = "Girth by load", .field = &Wood::pipe_model, .range = {0, 1},
         .help = "Makes each limb as thick as the wood that it carries calls for, so that it thins at every fork."},
        {.key = "elbows", .label = "Elbows", .field = &Wood::elbows, .range = {0, 3}, .slider = {0, 1.5}, .unit = Unit::times,
         .help = "Kinks and swells every limb, as where its leading shoot has died and another has taken over."},
        {.key = "sweep", .label = "Sweep", .field = &Wood::sweep, .range = {0, 3}, .slider = {0, 2}, .unit = Unit::times, .help = "Bows the trunk from side to side, in long curves."},
        {.key = "keeps_apart", .label = "Limbs keep apart", .field = &Wood::keeps_apart, .help = "A limb that would pass through a thicker one turns aside, and so do shoots and flowers that would meet."},
        {.key = "billows", .label = "Billows", .field = &Wood::billows, .range = {0, 1},
         .help = "Gathers the twigs into rounded masses, with shade and gaps of sky between them."},
        {.key = "billow_size", .label = "Billow size", .field = &Wood::billow_size, .range = {0.02, 1}, .slider = {0.08, 0.4},
         .idle = [](const Document& d, int) { return d.wood.billows > 0 ? nullptr : "The crown has no billows."; },
         .help = "The width of one billow, as a share of the tree's size."},
        {.key = "twist", .label = "Twist", .field = &Wood::twist, .range = {-90, 90}, .slider = {-45, 45}, .unit = Unit::degrees, .stages = stage::kBark, .idle = unless_fused,
         .help = "The angle at which the grain spirals around the wood."},
        {.key = "fluting", .label = "Fluting", .field = &Wood::fluting, .range = {0, 1.5}, .slider = {0, 1}, .stages = stage::kBark, .idle = unless_fused,
         .help = "Long ribs and hollows, and unevenness along each limb."},
        {.key = "furrows", .label = "Furrow depth", .field = &Wood::furrows, .range = {0, 0.2}, .slider = {0, 0.05}, .unit = Unit::metres, .stages = stage::kBark, .idle = unless_fused,
         .help = "How deep the bark's pattern is cut into the trunk. It is shallower on thinner wood."},
        {.key = "burls", .label = "Burls", .field = &Wood::burls, .range = {0, 40}, .slider = {0, 12}, .stages = stage::kBark, .idle = unless_fused, .help = "Knobbly swellings on the trunk."},
        {.key = "burl_size", .label = "Burl size", .field = &Wood::burl_size, .range = {0.2, 3}, .slider = {0.5, 2}, .unit = Unit::times, .stages = stage::kBark,
         .idle = [](const Document& d, int) { return aged_wood(d).burls > 0 ? unless_fused(d, 0) : "The trunk has no burls."; }, .help = "How large they are."},

        {.key = "dead", .label = "Dead limbs", .field = &Wood::dead, .range = {0, 1}, .slider = {0, 0.5}, .help = "The share of limbs that stand grey and leafless. The most shaded die first."},
        {.key = "shedding", .label = "Shedding", .field = &Wood::shedding, .range = {0, 1}, .help = "The share of twigs that thick limbs have dropped, which clears the inside of the crown."},
        {.key = "breaks", .label = "Broken limbs", .field = &Wood::breaks, .range = {0, 1}, .slider = {0, 0.5}, .help = "The share of limbs that have snapped off."},
        {.key = "stubs", .label = "Stubs", .field = &Wood::stubs, .range = {0, 60}, .slider = {0, 20}, .help = "What is left on the trunk of limbs that fell or were sawn off."},
        {.key = "knots", .label = "Knots", .field = &Wood::knots, .range = {0, 60}, .slider = {0, 20}, .stages = stage::kBark, .idle = unless_fused, .help = "Healed wounds on the trunk. The thick limbs get as many for their size."},
        {.key = "hollow", .label = "Hollow", .field = &Wood::hollow, .range = {0, 1}, .stages = stage::kBark, .idle = unless_fused, .help = "The size of a cavity low in the trunk."},
    });
}

void add_history_rows(Table& table, Group<Wood> group) {
    group.stages = stage::kBark;
    group.idle = unless_fused;
    add_rows(table, group, {
        {.key = "moss", .traits = trait::kOfAnyPlant, .label = "Moss", .field = &Wood::moss, .range = {0, 1}, .idle = unless_textured, .help = "It starts at the foot, on the damp side and on top of limbs."},
        {.key = "damp_side", .traits = trait::kOfAnyPlant, .label = "Damp side", .field = &Wood::damp_side, .range = {-360, 360}, .slider = {-180, 180}, .unit = Unit::degrees, .idle = unless_textured,
         .help = "The compass bearing of the side that moss favours. Lichen favours the other. 0 is +Z, and 90 is +X."},
        {.key = "foot_height", .label = "Rough foot", .field = &Wood::foot_height, .range = {0, 30}, .slider = {0, 4}, .unit = Unit::metres, .stages = stage::kBark | stage::kBarkTexture,
         .help = "How far up the bark has cracked into dark ridges, as an old birch's does."},
        {.key = "foot_colour", .label = "Foot", .field = &Wood::foot_colour, .stages = stage::kBarkTexture,
         .idle = [](const Document& d, int) { return d.wood.foot_height > 0 ? unless_fused(d, 0) : "The foot has no bark of its own."; }, .help = "The colour of those ridges."},
        {.key = "upper_from", .label = "Changes at", .field = &Wood::upper_from, .range = {0, 1}, .stages = stage::kBark | stage::kBarkTexture,
         .help = "The share of the tree's height above which it has other bark, as a Scots pine turns orange."},
        {.key = "upper_kind", .label = "Upper kind", .field = &Wood::upper_kind, .choices = bark_kinds(), .stages = stage::kBarkTexture, .idle = unless_changing, .help = "The pattern of that bark."},
        {.key = "upper_colour", .label = "Upper bark", .field = &Wood::upper_colour, .stages = stage::kBarkTexture, .idle = unless_changing, .help = "The colour of that bark."},

        {.key = "thinnest", .label = "Fused from", .field = &Wood::thinnest, .range = {0.002, 10}, .slider = {0.02, 0.4}, .unit = Unit::metres,
         .help = "Limbs that start thicker than this diameter are part of the one surface, up to the thickest 250."},
        {.key = "texture_size", .traits = trait::kHasNoBetween, .label = "Texture size", .field = &Wood::texture_size, .range = {128, 4096}, .slider = {512, 4096}, .unit = Unit::pixels, .stages = stage::kBark | stage::kBarkTexture,
         .help = "The height of the texture that the trunk of that surface wears, which holds several tiles."},
    });
}
// clang-format on

}  // namespace

void add_wood_rows(Table& table) {
    const Group<Wood> group{"wood.", MemberOf<&Document::wood>(), stage::kSkeleton,
                            trait::kBlends | trait::kFreeStanding};
    add_shape_rows(table, group);
    add_history_rows(table, group);
}

}  // namespace tw
