// The list of layers, with the rows of their placements, stalks and calendars.
#include <climits>

#include "core/base/limits.h"
#include "core/document/table/groups.h"

namespace tw {
namespace {

constexpr std::array<Choice, 4> kBearers{{{"tree", "On the tree's branches"},
                                          {"ivy", "On climbing vines"},
                                          {"lianas", "On hanging vines"},
                                          {"generator", "At the generator's leaves"}}};
// In the order of Arrangement. core/foliage/arranging.cpp and heads.cpp have what each does.
// clang-format off
constexpr auto kArrangements = std::to_array<Choice>({
    {"alternate", "Alternate"}, {"opposite", "Opposite"}, {"two_ranked", "Two-ranked"}, {"whorled", "Whorled"},
    {"bunched", "Bunched at the tip"}, {"fanned", "Fanned from the tip"}, {"ring", "In a ring at the tip"},
    {"dome", "Mop-head or dome"}, {"cone", "Cone"}, {"spike", "Spike"}, {"raceme", "Raceme"}, {"panicle", "Panicle"},
    {"catkin", "Catkin"}, {"umbel", "Umbel"}, {"disc", "Disc"}, {"rosette", "Rosette"},
    {"rim", "On the rim of its organ"}, {"hands", "In hands"}});
// clang-format on
constexpr std::array<Choice, 4> kStalks{{{"none", "None"},
                                         {"twig", "Woody twig"},
                                         {"soft", "Soft, with the twigs' bark"},
                                         {"green", "Soft, with its own colour"}}};

const char* unless_on_wood(const Document& document, int index) {
    return document.layers[index].on == kTheWood ? nullptr : "It grows on another layer.";
}

const char* unless_at_buds(const Document& document, int index) {
    return document.layers[index].is_on(Bearer::generator) ? "The generator places it."
                                                           : unless_on_wood(document, index);
}

const char* unless_on_vines(const Document& document, int index) {
    return document.layers[index].wood.has_vines() ? unless_on_wood(document, index)
                                                   : "It has no vines.";
}

const char* unless_on_branches(const Document& document, int index) {
    return document.layers[index].wood.has_vines() ? "It grows on its vines."
                                                   : unless_at_buds(document, index);
}

const char* unless_along_branches(const Document& document, int index) {
    return document.layers[index].wood.density > 0 ? unless_on_branches(document, index)
                                                   : "It grows only at tips.";
}

const char* unless_on_layer(const Document& document, int index) {
    return document.layers[index].on == kTheWood ? "It grows on the wood."
                                                 : within_own_mesh(document, index);
}

const char* in_head(const Document& document, int index) {
    return is_head(document.layers[index].place.arrangement) ? "It stands square to its head."
                                                             : unless_on_layer(document, index);
}

const char* unless_free_to_turn(const Document& document, int index) {
    return document.layers[index].place.arrangement == Arrangement::hands
               ? "It keeps its place in its hand."
               : in_head(document, index);
}

const char* unless_along_stalk(const Document& document, int index) {
    return document.layers[index].place.arrangement == Arrangement::fanned
               ? "It grows from the tip."
               : in_head(document, index);
}

const char* without_head(const Document& document, int index) {
    return is_packed(document.layers[index].place.arrangement) ? unless_on_layer(document, index)
                                                               : "It has no head.";
}

const char* without_profile(const Document& document, int index) {
    const Arrangement own = document.layers[index].place.arrangement;
    return own == Arrangement::ring || own == Arrangement::rim || own == Arrangement::fanned
               ? "It has no length to vary along."
               : unless_on_layer(document, index);
}

const char* unless_at_tips(const Document& document, int index) {
    return document.layers[index].wood.at_tips > 0 ? unless_at_buds(document, index)
                                                   : "None grows at a tip.";
}

const char* without_stalk(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    if (!layer.has_stalk()) return "It has no stalk.";
    return layer.is_whole_model() ? nullptr : within_own_mesh(document, index);
}

const char* without_own_stalk(const Document& document, int index) {
    return document.layers[index].has_stalk() ? within_own_mesh(document, index)
                                              : "It has no stalk.";
}

const char* without_own_colour(const Document& document, int index) {
    const Layers layers = document.layers;
    const auto is_its_leaflet = [&](const Layer& layer) {
        return layer.on == index && layer.organ.kind == OrganKind::leaflet && !layer.has_stalk();
    };
    if (std::ranges::any_of(layers, is_its_leaflet)) return "A midrib has its leaflets' colours.";
    return layers[index].stalk.kind == StalkKind::green ? without_own_stalk(document, index)
                                                        : "It has the twigs' bark.";
}

const char* unless_branched(const Document& document, int index) {
    return document.layers[index].stalk.side_shoots > 0 ? without_own_stalk(document, index)
                                                        : "It has no side shoots.";
}

const char* without_sprays(const Document& document, int index) {
    return unless_at_buds(document, index) == nullptr ? nullptr : unless_branched(document, index);
}

const char* with_plain_leaf(const Document& document, int index) {
    return is_plain_leaf(document.layers, index) ? "The generator places it." : nullptr;
}

const char* if_it_lasts(const Document& document, int index) {
    return calendar_of(document.layers, index).lasts ? "It lasts all year." : nullptr;
}

const char* if_its_carrier_lasts(const Document& document, int index) {
    const int on = document.layers[index].on;
    return on != kTheWood && calendar_of(document.layers, on).lasts
               ? "The layer that carries it lasts all year."
               : nullptr;
}

Result<> check_order(const Document& document) {
    for (int index = 0; const Layer& layer : document.layers) {
        if (layer.on >= index)
            return fail(
                "layers.{}.on cannot be {}: it must be an earlier layer's number, or -1 for the "
                "wood",
                index, layer.on);
        ++index;
    }
    return {};
}

// So a shoot's key can set the colour or count of the leaves on it.
std::size_t holder_of(const Document& document, std::size_t item, const ParamSpec& row) {
    const auto index = static_cast<int>(item);
    if (row.has(trait::kOfOrgan)) return first_organ_of(document.layers, index);
    const std::vector<int> group = group_of(document.layers, index);
    const bool is_passed_on =
        row.has(trait::kOfArrangement) && document.layers[item].on == kTheWood && group.size() > 1;
    return is_passed_on ? group[1] : item;
}

// clang-format off
void add_rows_on_wood(Table& rows) {
    add_rows(rows, Group<OnWood>{"", PartOfLayer<&Layer::wood>(), stage::kFoliage, 0, Scope::tree, 0, unless_at_buds}, {
        {.key = "bearer", .label = "Grows", .field = &OnWood::bearer, .choices = kBearers, .stages = stage::kSkeleton, .idle = unless_on_wood,
         .help = "At buds on the tree itself, on ivy that climbs its wood, on lianas that hang from it, or wherever the generator puts a leaf."},
        {.key = "vines", .label = "Vines", .field = &OnWood::vines, .range = {0, 200}, .slider = {0, 40}, .stages = stage::kSkeleton, .idle = unless_on_vines,
         .help = "How many climb from the ground, or hang from the limbs."},
        {.key = "grips", .label = "Grip the wood", .field = &OnWood::grips, .stages = stage::kSkeleton, .idle = unless_on_vines,
         .help = "They grow as a climber does, over the wood's real surface. Off keeps the simpler vines of an earlier release."},
        {.key = "density", .label = "Per metre", .field = &OnWood::density, .range = {0, 1000}, .slider = {0, 20},
         .help = "How many grow along each metre of the wood that suits them."},
        {.key = "at_tips", .label = "At each tip", .field = &OnWood::at_tips, .range = {0, 200}, .slider = {0, 8},
         .help = "One carries on its branch. More make a rosette, such as a palm's crown."},
        {.key = "tip_share", .label = "Share of tips", .field = &OnWood::tip_share, .range = {0, 1}, .idle = unless_at_tips, .help = "Below 1, only some of the tips bear it."},

        {.key = "reach", .label = "Near tips", .field = &OnWood::reach, .range = {0, 1000}, .slider = {0, 5}, .unit = Unit::metres, .idle = unless_along_branches,
         .help = "None grows further than this from the tip of its branch."},
        {.key = "thickest", .label = "Thickest wood", .field = &OnWood::thickest, .range = {0, 100}, .slider = {0, 0.2}, .unit = Unit::metres,
         .idle = unless_on_branches, .help = "None grows on wood of a greater diameter."},
        {.key = "least_light", .label = "Needs light", .field = &OnWood::least_light, .range = {0, 1},
         .help = "None grows where it would see less than about this share of the sky. It empties the inside of a crown."},
        {.key = "least_level", .label = "From level", .field = &OnWood::least_level, .range = {0, 255}, .slider = {0, 5}, .idle = unless_on_branches, .help = "The first level of branches that bears it. The trunk is 0."},
        {.key = "most_level", .label = "To level", .field = &OnWood::most_level, .range = {0, 255}, .slider = {0, 20}, .idle = unless_on_branches, .help = "The last level that bears it."},
        {.key = "lowest", .label = "From height", .field = &OnWood::lowest, .range = {0, 1}, .help = "As a share of the tree's."},
        {.key = "highest", .label = "To height", .field = &OnWood::highest, .range = {0, 1}, .help = "As a share of the tree's."},
        {.key = "distribution", .label = "Distribution", .field = &OnWood::distribution, .range = {0, 1},
         .help = "The share that a twig keeps, by how far along its own branch the twig stands."},

        {.key = "angle", .label = "Angle", .field = &OnWood::angle, .range = {0, 180}, .unit = Unit::degrees, .help = "Between it and the branch."},
        {.key = "angle_spread", .label = "Spread", .field = &OnWood::angle_spread, .range = {0, 90}, .unit = Unit::degrees, .help = "How far that angle differs either way."},
        {.key = "lift", .label = "Lift", .field = &OnWood::lift, .range = {-20, 20}, .slider = {-4, 2}, .help = "Above 0 it reaches for the sky, and below 0 it hangs by its weight."},
        {.key = "levelling", .label = "Lie level", .field = &OnWood::levelling, .range = {0, 1}, .help = "Turns it flat under the sky, however steep the branch that bears it."},
        {.key = "long_in_sun", .label = "Long in the sun", .field = &OnWood::long_in_sun, .range = {0, 1},
         .help = "Seats the shoots at the wood's own buds. They grow long in the sun and on vigorous stems, and stay short in the shade."},
        {.key = "one_way", .label = "Face one way", .field = &OnWood::one_way, .range = {0, 1}, .help = "Turns the upper sides of upright stalks to the front, as a row of sunflowers does."},
        {.key = "by_girth", .label = "Size by stem", .field = &OnWood::by_girth, .range = {0, 1}, .help = "Makes it smaller on thinner stems, as the leaves of an agave's offsets are."},
    });
}

void add_rows_on_layer(Table& rows) {
    add_rows(rows, Group<OnLayer>{"", PartOfLayer<&Layer::place>(), stage::kFoliage, trait::kOfArrangement, Scope::tree, 0, unless_on_layer}, {
        {.key = "arrangement", .label = "Arrangement", .field = &OnLayer::arrangement, .choices = kArrangements, .help = "How it stands on the stalk that carries it."},
        {.key = "blades", .label = "Count", .field = &OnLayer::count, .range = {0, 5000}, .slider = {0, 60},
         .help = "How many there are on one stalk and its side shoots, or in one head."},
        {.key = "blade_angle", .label = "Angle", .field = &OnLayer::angle, .range = {0, 150}, .unit = Unit::degrees,
         .help = "Between it and the stalk that carries it. On a dome, umbel, disc or rosette, it is that of the outermost."},
        {.key = "head_width", .label = "Head width", .field = &OnLayer::head_width, .range = {0, 5}, .slider = {0, 0.3}, .unit = Unit::metres, .idle = without_head, .help = "Of the head, or of the core of a rosette."},
        {.key = "head_length", .label = "Head length", .field = &OnLayer::head_length, .range = {0, 5}, .slider = {0, 0.6}, .unit = Unit::metres, .idle = without_head,
         .help = "A spike, raceme, panicle or catkin takes up this much of the end of its stalk. The others stand on its tip."},
        {.key = "profile", .label = "Profile", .field = &OnLayer::profile, .range = {0, 2}, .idle = without_profile,
         .help = "From foot to tip: the width of a head, which has no florets where that is 0, or the size of each copy along a stalk or in a rosette."},

        {.key = "bare", .label = "Bare foot", .field = &OnLayer::bare, .range = {0, 1}, .idle = [](const Document& d, int i) { return d.layers[i].place.count > 1 ? unless_along_stalk(d, i) : "One alone is at the tip."; }, .help = "The share of the stalk that has none."},
        {.key = "one_sided", .label = "One-sided", .field = &OnLayer::one_sided, .range = {0, 1},
         .idle = [](const Document& d, int i) { return follows_stalk(d.layers[i].place.arrangement) ? unless_on_layer(d, i) : "It is no spike or raceme."; },
         .help = "Turns its florets to the light, as a foxglove's are."},
        {.key = "bundle", .label = "Bundle", .field = &OnLayer::bundle, .range = {1, 60}, .slider = {1, 30}, .idle = unless_along_stalk, .help = "How many share a foot: 2 for a pine's needles, 25 for a larch's rosettes, and 12 for a hand of bananas."},
        {.key = "blade_droop", .label = "Droop", .field = &OnLayer::droop, .range = {-3, 3}, .slider = {-1, 2}, .idle = unless_free_to_turn, .help = "How far it hangs."},
        {.key = "seek_light", .label = "Seek light", .field = &OnLayer::seek_light, .range = {0, 1}, .idle = unless_free_to_turn, .help = "From facing any way to lying flat under the sky."},
    });
}

void add_stalk_rows(Table& rows) {
    add_rows(rows, Group<Stalk>{"", PartOfLayer<&Layer::stalk>(), stage::kFoliage, 0, Scope::tree, 0, without_own_stalk}, {
        {.key = "stalk_kind", .label = "Stalk", .field = &Stalk::kind, .choices = kStalks,
         .idle = [](const Document& d, int i) { return d.layers[i].on == kTheWood ? nullptr : within_own_mesh(d, i); },
         .help = "A twig stays on the tree in winter. A soft stalk comes and goes with what it carries."},
        {.key = "length", .label = "Length", .field = &Stalk::length, .range = {0.001, 20}, .slider = {0.01, 1.2}, .unit = Unit::metres, .idle = without_stalk,
         .help = "Of the stalk, or of the whole of your own mesh."},
        {.key = "stalk_colour", .label = "Colour", .field = &Stalk::colour, .idle = without_own_colour, .help = "Of the stalk."},
        {.key = "side_shoots", .label = "Side shoots", .field = &Stalk::side_shoots, .range = {0, 24}, .slider = {0, 10}, .help = "How often the stalk branches."},

        {.key = "branches_twice", .label = "Branch again", .field = &Stalk::branches_twice, .idle = unless_branched, .help = "Gives the longer side shoots some of their own."},
        {.key = "thickness", .label = "Thickness", .field = &Stalk::thickness, .range = {0.0002, 0.5}, .slider = {0.001, 0.02}, .unit = Unit::metres, .help = "The diameter of the stalk's foot."},
        {.key = "zigzag", .label = "Zigzag", .field = &Stalk::zigzag, .range = {0, 60}, .unit = Unit::degrees, .help = "How far the stalk turns at each node."},
        {.key = "arch", .label = "Arch", .field = &Stalk::arch, .range = {-180, 180}, .unit = Unit::degrees, .help = "How far the stalk bends down from foot to tip."},
        {.key = "stalk_tip", .label = "Tip's girth", .field = &Stalk::tip, .range = {0, 1}, .help = "Its thickness at its tip, as a share of that at its foot."},
        {.key = "coil", .label = "Coil", .field = &Stalk::coil, .range = {0, 3}, .help = "The turns in which its tip is rolled up, as a fiddlehead's is."},
        {.key = "sheath", .label = "Sheath", .field = &Stalk::has_sheath, .idle = without_own_colour, .help = "Flattens the stalk, and widens its foot to clasp the stem."},
    });
}
// clang-format on

}  // namespace

const char* within_own_mesh(const Document& document, int index) {
    return document.layers[root_of(document.layers, index)].is_whole_model()
               ? "Your mesh is in use."
               : nullptr;
}

void add_layer_list(TableOf<Document>& table) {
    // clang-format off
    ListOf<Document>& list = add_list<&Document::layers>(table, "layers", kMostLayers, stage::kFoliage, {
        {.key = "name", .traits = trait::kIsName, .label = "Name", .field = &Layer::name, .help = "What the editor calls it. A key may use it in place of the layer's number."},
        {.key = "on", .traits = trait::kIsName, .label = "On", .field = &Layer::on, .range = {kTheWood, kMostLayers - 1}, .help = "The number of the earlier layer that it grows on, or -1 for the wood."},
        {.key = "shown", .label = "Shown", .field = &Layer::shown, .help = "A hidden layer, with all that grows on it, is left out of pictures and exports."},
    });
    const Group<Layer> itself{"", [](auto& root, int index) -> auto& { return root.layers.at(index); }, stage::kFoliage};
    add_rows_on_wood(list.item_rows);
    add_rows_on_layer(list.item_rows);
    add_stalk_rows(list.item_rows);
    add_rows(list.item_rows, itself, {
        {.key = "flatness", .label = "Flat sprays", .field = &Layer::flatness, .range = {0, 1}, .idle = without_sprays, .help = "Draws it, and its side shoots, into the horizontal plane."},
    });
    add_organ_rows(list.item_rows);
    add_rows(list.item_rows, itself, {
        {.key = "lasts", .traits = trait::kBlends, .label = "All year", .field = &Layer::lasts, .stages = stage::kLeafTexture | stage::kFoliage, .idle = if_its_carrier_lasts, .help = "Keeps it, and all that grows on it, fully grown in every season."},
        {.key = "appears", .label = "Appears", .field = &Layer::appears, .range = {0, 1}, .idle = if_it_lasts, .help = "The season at which it is in bud. What grows on it comes no sooner.", .name_of = name_of_season},
        {.key = "falls", .label = "Has fallen", .field = &Layer::falls, .range = {0, 1}, .idle = if_it_lasts, .help = "The season by which the last has fallen. What grows on it stays no longer.", .name_of = name_of_season},

        {.key = "seed", .traits = trait::kIsName, .label = "Seed", .field = &Layer::seed, .range = {0, INT_MAX}, .slider = {0, 100}, .idle = with_plain_leaf,
         .help = "Two layers with different seeds take different places."},
        {.key = "variants", .label = "Variants", .field = &Layer::variants, .range = {3, 24}, .slider = {3, 12},
         .idle = [](const Document& d, int i) { return with_plain_leaf(d, i) != nullptr ? with_plain_leaf(d, i) : within_own_mesh(d, i) != nullptr ? within_own_mesh(d, i) : unless_on_wood(d, i); },
         .help = "How many different ones are made, which its copies repeat. Large flowers and leaves gain from more."},
        {.key = "canopy", .label = "Canopy", .field = &Layer::is_canopy, .idle = unless_on_wood,
         .help = "The wood leaves room for it beside obstacles and the ground, and fills a crown's shape with it."},
    });
    // clang-format on
    list.check = check_order;
    list.name_of = [](const Document& document, std::size_t item) {
        return document.layers[item].name;
    };
    list.holder_of = holder_of;
}

}  // namespace tw
