// The list of layers.
#include <climits>

#include "core/base/limits.h"
#include "core/document/generators/registry.h"
#include "core/document/table/groups.h"

namespace tw {
namespace {

constexpr std::array<Choice, 6> kOrgans{{{"leafy_shoot", "Leafy shoot"},
                                         {"needled_shoot", "Needled shoot"},
                                         {"frond", "Frond"},
                                         {"flower", "Flowers"},
                                         {"fruit", "Fruit"},
                                         {"cone", "Cone or catkin"}}};
constexpr std::array<Choice, 6> kArrangements{{{"alternate", "Alternate"},
                                               {"opposite", "Opposite"},
                                               {"two_ranked", "Two-ranked"},
                                               {"whorled", "Whorled"},
                                               {"bunched", "Bunched at the tip"},
                                               {"fanned", "Fanned from the tip"}}};

constexpr std::array<Choice, 3> kBearers{{{"tree", "On the tree's branches"},
                                          {"ivy", "On climbing vines"},
                                          {"lianas", "On hanging vines"}}};

const char* unless_on_vines(const Document& document, int index) {
    return document.layers[index].bearer == Bearer::tree ? "It grows on the tree itself." : nullptr;
}

const char* on_vines(const Document& document, int index) {
    return document.layers[index].bearer == Bearer::tree ? nullptr : "It grows on its vines.";
}

const char* with_own_mesh(const Document& document, int index) {
    return document.layers[index].mesh.empty() ? nullptr : "Your mesh is in use.";
}

const char* on_main_layer(const Document& document, int index) {
    if (const char* reason = with_own_mesh(document, index)) return reason;
    return index == main_layer(document.layers) ? "The Leaf look page has this layer's." : nullptr;
}

const char* with_own_look(const Document& document, int index) {
    return document.layers[index].image.empty() ? on_main_layer(document, index)
                                                : "Your image is in use.";
}

const char* with_leaf_keys(const Document& document, int index) {
    if (const char* reason = with_own_mesh(document, index)) return reason;
    const bool is_replaced =
        index == main_layer(document.layers) && descriptor_of(document.generator).leaf_keys;
    return is_replaced ? "The Leaves page has this layer's." : nullptr;
}

const char* unless_leafy(const Document& document, int index) {
    return document.layers[index].organ == Organ::leafy_shoot
               ? with_own_look(document, index)
               : "Only a leafy shoot has a choice of leaf.";
}

const char* unless_solid(const Document& document, int index) {
    return document.layers[index].organ >= Organ::fruit ? with_own_mesh(document, index)
                                                        : "Only fruit and cones taper.";
}

const char* unless_branched(const Document& document, int index) {
    return document.layers[index].side_shoots > 0 ? with_own_mesh(document, index)
                                                  : "It has no side shoots.";
}

const char* unless_along(const Document& document, int index) {
    return document.layers[index].density > 0 ? on_vines(document, index)
                                              : "It grows only at tips.";
}

const char* if_it_lasts(const Document& document, int index) {
    const bool is_evergreen = index == main_layer(document.layers) && document.leaf.evergreen;
    return document.layers[index].lasts || is_evergreen ? "It lasts all year." : nullptr;
}

}  // namespace

void add_layer_list(TableOf<Document>& table) {
    // clang-format off
    add_list<&Document::layers>(table, "layers", kMostLayers, stage::kFoliage, {
        {.key = "name", .label = "Name", .field = &Layer::name, .stages = stage::kNothing, .help = "What the editor calls it."},
        {.key = "shown", .label = "Shown", .field = &Layer::shown, .help = "A hidden layer is left out of pictures and exports."},
        {.key = "organ", .label = "Organ", .field = &Layer::organ, .choices = kOrgans, .help = "What the layer is made of."},
        {.key = "vines", .label = "Vines", .field = &Layer::vines, .range = {0, 200}, .slider = {0, 40}, .stages = stage::kSkeleton, .idle = unless_on_vines,
         .help = "How many climb from the ground, or hang from the limbs."},
        {.key = "density", .label = "Per metre", .field = &Layer::density, .range = {0, 1000}, .slider = {0, 20},
         .help = "How many grow along each metre of the wood that suits them."},
        {.key = "length", .label = "Stem length", .field = &Layer::length, .range = {0.001, 20}, .slider = {0.01, 1.2}, .unit = Unit::metres,
         .help = "Of one shoot, frond or stalk, or of the whole of your own mesh."},
        {.key = "blades", .label = "Count", .field = &Layer::blades, .range = {0, 5000}, .slider = {0, 60}, .idle = with_leaf_keys,
         .help = "The leaves, needles, leaflets, flowers or fruit on one stem and its side shoots."},
        {.key = "blade_length", .label = "Size", .field = &Layer::blade_length, .range = {0.001, 5}, .slider = {0.005, 0.3}, .unit = Unit::metres, .idle = with_leaf_keys,
         .help = "The length of each of them."},
        {.key = "blade_width", .label = "Width", .field = &Layer::blade_width, .range = {0.002, 4}, .slider = {0.01, 1.4}, .unit = Unit::times, .idle = with_leaf_keys,
         .help = "Their width, as a share of their length."},
        {.key = "taper", .label = "Taper", .field = &Layer::taper, .range = {-1, 1}, .idle = unless_solid,
         .help = "From a pear, widest at its end, to a cone, widest at its stalk."},
        {.key = "shape", .label = "Leaf", .field = &Layer::shape, .choices = leaf_shapes(), .idle = unless_leafy, .help = "The outline of its leaves."},
        {.key = "colour", .label = "Colour", .field = &Layer::colour, .idle = with_own_look, .help = "Of a leaf in summer, a petal, or ripe fruit."},
        {.key = "second_colour", .label = "Second colour", .field = &Layer::second_colour, .idle = on_main_layer,
         .help = "Of a leaf in autumn, a flower's heart, a fruit's shaded side, or the gaps between scales."},

        {.key = "at_tips", .label = "At each tip", .field = &Layer::at_tips, .range = {0, 200}, .slider = {0, 8},
         .help = "One carries on its branch. More make a rosette, such as a palm's crown."},
        {.key = "bearer", .label = "Grows", .field = &Layer::bearer, .choices = kBearers, .stages = stage::kSkeleton, .help = "On the tree itself, on ivy that climbs its wood, or on lianas that hang from it."},
        {.key = "reach", .label = "Near tips", .field = &Layer::reach, .range = {0, 1000}, .slider = {0, 5}, .unit = Unit::metres, .idle = unless_along,
         .help = "None grows further than this from the tip of its branch."},
        {.key = "thickest", .label = "Thickest wood", .field = &Layer::thickest, .range = {0, 100}, .slider = {0, 0.2}, .unit = Unit::metres,
         .idle = on_vines, .help = "None grows on wood of a greater diameter."},
        {.key = "least_light", .label = "Needs light", .field = &Layer::least_light, .range = {0, 1},
         .help = "None grows where it would see less than about this share of the sky. It empties the inside of a crown."},
        {.key = "least_level", .label = "From level", .field = &Layer::least_level, .range = {0, 255}, .slider = {0, 5}, .idle = on_vines, .help = "The first level of branches that bears it. The trunk is 0."},
        {.key = "most_level", .label = "To level", .field = &Layer::most_level, .range = {0, 255}, .slider = {0, 20}, .idle = on_vines, .help = "The last level that bears it."},
        {.key = "lowest", .label = "From height", .field = &Layer::lowest, .range = {0, 1}, .help = "As a share of the tree's."},
        {.key = "highest", .label = "To height", .field = &Layer::highest, .range = {0, 1}, .help = "As a share of the tree's."},
        {.key = "seed", .traits = trait::kIsName, .label = "Seed", .field = &Layer::seed, .range = {0, INT_MAX}, .slider = {0, 100},
         .help = "Two layers with different seeds take different places."},

        {.key = "angle", .label = "Angle", .field = &Layer::angle, .range = {0, 180}, .unit = Unit::degrees, .help = "Between its stem and the branch."},
        {.key = "angle_spread", .label = "Spread", .field = &Layer::angle_spread, .range = {0, 90}, .unit = Unit::degrees, .help = "How far that angle differs either way."},
        {.key = "flatness", .label = "Flat sprays", .field = &Layer::flatness, .range = {0, 1}, .help = "Draws it, and its side shoots, into the horizontal plane."},
        {.key = "lift", .label = "Lift", .field = &Layer::lift, .range = {-20, 20}, .slider = {-4, 2}, .help = "Above 0 it reaches for the sky, and below 0 it hangs by its weight."},
        {.key = "levelling", .label = "Lie level", .field = &Layer::levelling, .range = {0, 1}, .help = "Turns it flat under the sky, however steep the branch that bears it."},

        {.key = "side_shoots", .label = "Side shoots", .field = &Layer::side_shoots, .range = {0, 24}, .slider = {0, 10}, .idle = with_own_mesh, .help = "How often its stem branches."},
        {.key = "branches_twice", .label = "Branch again", .field = &Layer::branches_twice, .idle = unless_branched, .help = "Gives the longer side shoots some of their own."},
        {.key = "thickness", .label = "Thickness", .field = &Layer::thickness, .range = {0.0002, 0.5}, .slider = {0.001, 0.02}, .unit = Unit::metres, .idle = with_own_mesh, .help = "The diameter of its stem's foot."},
        {.key = "zigzag", .label = "Zigzag", .field = &Layer::zigzag, .range = {0, 60}, .unit = Unit::degrees, .idle = with_own_mesh, .help = "How far its stem turns at each node."},
        {.key = "arch", .label = "Arch", .field = &Layer::arch, .range = {-180, 180}, .unit = Unit::degrees, .idle = with_own_mesh, .help = "How far its stem bends down from foot to tip."},
        {.key = "arrangement", .label = "Arrangement", .field = &Layer::arrangement, .choices = kArrangements, .idle = with_own_mesh, .help = "How blades stand on the stem."},
        {.key = "bundle", .label = "Bundle", .field = &Layer::bundle, .range = {1, 60}, .slider = {1, 30}, .idle = with_own_mesh, .help = "How many share a foot: 2 for a pine's needles, and 25 for a larch's rosettes."},
        {.key = "bare", .label = "Bare foot", .field = &Layer::bare, .range = {0, 1}, .idle = with_own_mesh, .help = "The share of its stem that has no blades."},
        {.key = "blade_angle", .label = "Blade angle", .field = &Layer::blade_angle, .range = {0, 150}, .unit = Unit::degrees, .idle = with_own_mesh, .help = "Between a blade and the stem."},
        {.key = "blade_droop", .label = "Blade droop", .field = &Layer::blade_droop, .range = {-3, 3}, .slider = {-1, 2}, .idle = with_own_mesh, .help = "How far blades hang."},
        {.key = "seek_light", .label = "Seek light", .field = &Layer::seek_light, .range = {0, 1}, .idle = with_leaf_keys, .help = "From blades that face any way to ones that lie flat under the sky."},
        {.key = "wear", .label = "Wear", .field = &Layer::wear, .range = {0, 1}, .idle = with_own_mesh, .help = "The share of blades that are torn short or hang broken, and how spotted and nibbled leaves are."},

        {.key = "image", .label = "Image", .field = &Layer::image, .extensions = image_extensions(), .idle = on_main_layer,
         .help = "A picture or scan of its leaf, flower or skin. Opacity, normal and roughness maps beside it are found by their names."},
        {.key = "stalk_at", .traits = trait::kAfterFormat1, .label = "Stalk in the image", .field = &Layer::stalk_at, .choices = stalk_sides(),
         .idle = [](const Document& d, int i) { return d.layers[i].image.empty() || d.layers[i].organ >= Organ::fruit ? "There is no picture of a leaf." : on_main_layer(d, i); },
         .help = "Turns the picture, so that this side of it meets the stem."},
        {.key = "mesh", .label = "Mesh", .field = &Layer::mesh, .extensions = mesh_extensions(),
         .help = "A model of a whole shoot, flower or fruit, with its materials. A shoot stands on its lower end, and a fruit hangs from its top."},

        {.key = "appears", .label = "Appears", .field = &Layer::appears, .range = {0, 1}, .idle = if_it_lasts, .help = "The season at which it is in bud."},
        {.key = "falls", .label = "Has fallen", .field = &Layer::falls, .range = {0, 1}, .idle = if_it_lasts, .help = "The season by which the last has fallen."},
        {.key = "lasts", .label = "All year", .field = &Layer::lasts, .help = "Keeps it on the tree, fully grown, in every season."},
    }).is_saved_empty = false;
    // clang-format on
}

}  // namespace tw
