// The rows of a layer's organ and its look, and the names that they have under "leaf.".
#include <array>

#include "core/document/table/organ_conditions.h"

namespace tw {
namespace {

using namespace organ_conditions;

constexpr std::array<Choice, 21> kLeafShapes{{
    {"oval", "Oval"},
    {"triangle", "Triangle"},
    {"three_lobed_oak", "Three-lobed oak"},
    {"three_lobed_maple", "Three-lobed maple"},
    {"five_lobed_maple", "Five-lobed maple"},
    {"three_leaflets", "Three leaflets"},
    {"hexagon", "Hexagon"},
    {"black_oak", "Black oak"},
    {"lance", "Lance"},
    {"heart", "Heart"},
    {"needles", "Needles on a shoot"},
    {"needle_tuft", "Tuft of needles"},
    {"frond", "Frond"},
    {"fan", "Fan"},
    {"blossom", "Blossom"},
    {"scale_spray", "Spray of scales"},
    {"ivy", "Ivy"},
    {"ginkgo", "Ginkgo"},
    {"star", "Star"},
    {"fingered", "Fingered"},
    {"drawn", "Drawn"},
}};

constexpr std::array<Choice, 6> kLeafForms{{
    {"card", "Flat card"},
    {"folded_card", "Folded card"},
    {"outline", "Outline mesh"},
    {"camera_facing", "Facing the camera"},
    {"berry", "Berry or grain"},
    {"whole", "Big leaf"},
}};

constexpr std::array<Choice, 5> kStalkSides{{{"find", "Find it"},
                                             {"bottom", "At the bottom"},
                                             {"left", "On the left"},
                                             {"top", "At the top"},
                                             {"right", "On the right"}}};

constexpr std::array<Choice, 10> kOrgans{{{"leaf", "Leaf", "leafy_shoot"},
                                          {"needle", "Needle", "needled_shoot"},
                                          {"leaflet", "Leaflet of a frond", "frond"},
                                          {"flower", "Flower"},
                                          {"fruit", "Fruit"},
                                          {"cone", "Cone or catkin"},
                                          {"petal", "Petal"},
                                          {"none", "None"},
                                          {"fleshy", "Fleshy leaf or pad"},
                                          {"column", "Fleshy column"}}};

constexpr auto kFlowerForms = std::to_array<Choice>({{"single", "Single"},
                                                     {"double", "Double"},
                                                     {"bell", "Bell"},
                                                     {"trumpet", "Trumpet"},
                                                     {"pea", "Pea"},
                                                     {"daisy", "Daisy"}});

constexpr auto kVeinPatterns = std::to_array<Choice>(
    {{"netted", "Netted"}, {"feathered", "Feathered"}, {"parallel", "Parallel"}});

// clang-format off
void add_size_rows(Table& rows) {
    using enum OrganKind;
    add_rows(rows, Group<Organ>{"", PartOfLayer<&Layer::organ>(), stage::kFoliage, trait::kOfOrgan, Scope::tree, 0, unless_sized_here}, {
        {.key = "organ", .label = "Organ", .field = &Organ::kind, .choices = kOrgans, .idle = [](const Document&, int) -> const char* { return nullptr; },
         .help = "What it ends in. With a stalk, there is one at each tip."},
        {.key = "flower", .label = "Flower", .field = &Organ::flower, .choices = kFlowerForms, .idle = unless_built_flower,
         .help = "Single is an apple's, double a rose's, bell a foxglove's, trumpet a lily's, and pea a wisteria's. A daisy has rays around a disc."},
        {.key = "blade_length", .label = "Size", .field = &Organ::length, .range = {0.0001, 1000}, .slider = {0.005, 0.3}, .unit = Unit::metres, .help = "The length of one organ, or the width of an open flower."},
        {.key = "blade_width", .traits = trait::kLeafWidth, .label = "Width", .field = &Organ::width, .range = {0.001, 20}, .slider = {0.01, 1.4}, .unit = Unit::times, .idle = unless_widened_here,
         .help = "Its width, as a share of its length. On a flower it widens the petals."},
        {.key = "taper", .label = "Taper", .field = &Organ::taper, .range = {-1, 1}, .idle = unless_meshed<fruit, cone, fleshy, column>,
         .help = "From a pear, widest at its end, to a cone, widest at its stalk."},
        {.key = "depth", .label = "Depth", .field = &Organ::depth, .range = {0.02, 2}, .slider = {0.05, 1}, .unit = Unit::times, .idle = unless_meshed<fruit, fleshy, column>,
         .help = "Its thickness, as a share of its width. A pod or a fleshy leaf has about 0.2."},
        {.key = "cupping", .label = "Cupping", .field = &Organ::cupping, .range = {-1, 1}, .idle = if_pea, .help = "From petals that are swept back to the goblet of a tulip."},
        {.key = "buds", .label = "In bud", .field = &Organ::buds, .range = {0, 1}, .idle = unless_built_flower,
         .help = "The share that are still closed at the height of its season. A head opens from its foot or its edge."},

        {.key = "heart", .label = "Heart width", .field = &Organ::heart, .range = {0, 0.9}, .idle = if_pea, .help = "The width of its eye or disc, as a share of the flower's."},
        {.key = "stamens", .label = "Stamens", .field = &Organ::stamens, .range = {0, 2}, .slider = {0, 1}, .unit = Unit::times, .idle = if_pea, .help = "Their length, as a share of the flower's size."},
        {.key = "sepals", .label = "Sepals", .field = &Organ::sepals, .range = {0, 3}, .slider = {0, 2}, .unit = Unit::times, .idle = if_pea, .help = "Their size. A tulip or a lily has none."},
        {.key = "contour", .label = "Contour", .field = &Organ::contour, .range = {0, 2}, .idle = unless_meshed<fruit, cone, fleshy, column>, .help = "Multiplies its width, from its foot to its end."},
        {.key = "bend", .label = "Bend", .field = &Organ::bend, .range = {-180, 180}, .unit = Unit::degrees, .idle = unless_meshed<fruit, cone, column>, .help = "How far it curves, as a banana or a pod does."},
        {.key = "ribs", .label = "Ribs", .field = &Organ::ribs, .range = {0, 40}, .idle = unless_meshed<fruit, column>, .help = "How many run from its foot to its end."},
        {.key = "rib_depth", .label = "Rib depth", .field = &Organ::rib_depth, .range = {0, 1}, .idle = unless_ribbed, .help = "How deep the grooves between them are."},
        {.key = "cup", .label = "Cup", .field = &Organ::cup, .range = {0, 0.9}, .idle = unless_meshed<fruit>, .help = "The share of its length that sits in a scaly cup, as an acorn does."},
        {.key = "calyx", .label = "Calyx", .field = &Organ::calyx, .range = {0, 1}, .idle = unless_meshed<fruit>, .help = "The size of the dry sepals at its end, as on a rose hip."},
        {.key = "scales", .label = "Open scales", .field = &Organ::scales, .range = {0, 1}, .idle = unless_meshed<cone>, .help = "From a shut cone to one that has shed its seed."},
        {.key = "spines", .label = "Spines", .field = &Organ::spines, .range = {0, 40}, .slider = {0, 20}, .idle = unless_meshed<fleshy, column, fruit>, .help = "The rows of tufts of spines along it."},
        {.key = "spine_length", .label = "Spine length", .field = &Organ::spine_length, .range = {0.001, 0.5}, .slider = {0.002, 0.08}, .unit = Unit::metres, .idle = unless_spiny, .help = "Of the longest in a tuft."},
        {.key = "tilt", .label = "Tilt", .field = &Organ::tilt, .range = {-180, 180}, .unit = Unit::degrees, .idle = unless_on_own_stalk, .help = "How far it nods from the end of its stalk."},
        {.key = "gap", .label = "Gap", .field = &Organ::gap, .range = {0, 100}, .slider = {0, 1.5}, .unit = Unit::times,
         .help = "The distance from its foot to its blade or body, in its own lengths. A leaf's stalk is never cut short."},
        {.key = "wear", .label = "Wear", .field = &Organ::wear, .range = {0, 1},
         .help = "The share that are torn short or hang broken, how spotted and nibbled leaves are, how scarred flesh is, and the share of flowers that are over."},
    });
}

void add_outline_rows(Table& rows, Group<LeafLook> group) {
    using enum OrganKind;
    group.alias_source = AliasSource::paper;
    group.idle = unless_shaped<>;
    add_rows(rows, group, {
        {.key = "shape", .alias = "LeafShape", .label = "Shape", .field = &LeafLook::shape,
         .choices = kLeafShapes, .stages = stage::kLeafTexture | stage::kFoliage, .idle = unless_drawn_here, .help = "The outline of a leaf or petal."},
        {.key = "margin", .traits = trait::kHasNoBetween, .label = "Drawn outline", .field = &LeafLook::margin, .range = {-2, 2}, .stages = stage::kLeafTexture | stage::kFoliage, .idle = without_margin,
         .help = "Three or more points of a drawn shape's right edge, from base to tip. x is across and y along, and z is 1 at a corner and otherwise 0."},
        {.key = "lobes", .label = "Lobes", .field = &LeafLook::lobes, .range = {0, 200}, .slider = {0, 40},
         .idle = unless_lobed, .help = "Lobes, leaflets or needles in its picture, or the petals of a flower. 0 keeps the shape's own number. On a frond, it cuts each leaflet into lobes.",
         .name_of = [](double count) { return count == 0 ? "The shape's own" : nullptr; }},
        {.key = "lobe_depth", .label = "Lobe depth", .field = &LeafLook::lobe_depth, .range = {-1, 1}, .idle = unless_shaped<flower>,
         .help = "Positive values cut deeper and leave slimmer lobes; negative ones fill the outline out."},
        {.key = "teeth", .label = "Teeth", .field = &LeafLook::teeth, .range = {0, 60}, .slider = {0, 30}, .idle = without_teeth, .help = "Teeth along each edge."},
        {.key = "tooth_depth", .label = "Tooth depth", .field = &LeafLook::tooth_depth, .range = {0, 1}, .idle = unless_toothed, .help = "How deep the teeth are cut."},
        {.key = "tip", .label = "Tip", .field = &LeafLook::tip, .range = {-1, 1}, .idle = unless_shaped<flower, fleshy, leaflet>, .help = "From blunt to drawn out."},
        {.key = "base", .label = "Base", .field = &LeafLook::base, .range = {-1, 1}, .help = "From a wedge to a heart."},
        {.key = "stalk", .label = "Blade's stalk", .field = &LeafLook::stalk, .range = {0, 2}, .slider = {0, 1},
         .unit = Unit::times, .stages = stage::kLeafTexture | stage::kFoliage, .idle = unless_stalked, .help = "The length of the stalk in the blade's picture, in blade lengths."},
        {.key = "sprig", .label = "Leaves per card", .field = &LeafLook::sprig, .range = {1, 60}, .slider = {1, 24}, .idle = unless_sprigs,
         .help = "Above 1, each card shows a sprig of leaves: a full crown from few triangles."},
    });
}

void add_look_rows(Table& rows) {
    using enum OrganKind;
    Group<LeafLook> group{"", PartOfLayer<&Layer::look>(), stage::kLeafTexture, trait::kBlends | trait::kOfOrgan, Scope::tree, 0, unless_blade};
    add_outline_rows(rows, group);
    add_rows(rows, group, {
        {.key = "colour", .label = "Colour", .field = &LeafLook::colour, .idle = with_own_image, .help = "Of a leaf in summer, a petal, or ripe fruit."},
        {.key = "second_colour", .label = "Second colour", .field = &LeafLook::autumn_colour, .idle = without_second_colour,
         .help = "Of a leaf in autumn, a flower's heart, a fruit's shaded side, or the gaps between a cone's scales."},
        {.key = "vein_colour", .label = "Veins and stalk", .field = &LeafLook::vein_colour, .idle = unless_veined,
         .help = "The colour of veins, stalks and spines, and of the heart of the shape Blossom."},
        {.key = "veins", .label = "Vein strength", .field = &LeafLook::veins, .range = {0, 1}, .idle = unless_painted<leaf, petal, needle, leaflet, flower, fleshy, column>, .help = "How clearly the veins show."},
        {.key = "side_veins", .label = "Side veins", .field = &LeafLook::side_veins, .range = {0, 40}, .slider = {0, 20}, .idle = kUnlessOutlined,
         .help = "How many leave each side of the midrib.", .name_of = [](double count) { return count == 0 ? "The shape's own" : nullptr; }},
        {.key = "pleats", .label = "Pleats", .field = &LeafLook::pleats, .range = {0, 1}, .idle = without_relief, .help = "How far the blade rises between its veins."},
        {.key = "variation", .label = "Variation", .field = &LeafLook::variation, .range = {0, 1}, .idle = if_fruit, .help = "How much the blades differ in colour."},
        {.key = "gloss", .label = "Gloss", .field = &LeafLook::gloss, .range = {0, 1}, .stages = stage::kPicture, .help = "How much the upper side shines."},
        {.key = "translucency", .label = "Translucency", .field = &LeafLook::translucency, .range = {0, 1},
         .stages = stage::kPicture, .help = "How much blades glow with the sun behind them."},
    });
    Group<LeafLook> markings = group;
    markings.traits = trait::kOfOrgan;
    markings.stages = stage::kLeafTexture | stage::kFoliage;
    add_rows(rows, markings, {
        {.key = "venation", .label = "Venation", .field = &LeafLook::venation, .choices = kVeinPatterns, .idle = unless_painted<leaf>,
         .help = "Netted is an oak's, feathered a banana's, and parallel a hosta's."},
        {.key = "flush", .label = "Flush", .field = &LeafLook::flush, .range = {-1, 1}, .idle = without_flush,
         .help = "How far another colour reaches: above 0 from its edge, and below 0 from its foot."},
        {.key = "flush_colour", .label = "Flush colour", .field = &LeafLook::flush_colour, .idle = unless_flushed, .help = "Of a petal's throat or edge, or of a variegated leaf's margin."},
        {.key = "bud_tint", .label = "Bud tint", .field = &LeafLook::bud_tint, .range = {0, 1}, .idle = unless_built_flower,
         .help = "Gives its buds another colour, which fades as they open. A head with some in bud then changes colour along its length."},
        {.key = "bud_colour", .label = "Bud colour", .field = &LeafLook::bud_colour,
         .idle = [](const Document& d, int i) { return d.layers[i].look.bud_tint > 0 ? unless_built_flower(d, i) : "Its buds have no tint."; }, .help = "Of a flower that has not opened."},
        {.key = "speckles", .label = "Speckles", .field = &LeafLook::speckles, .range = {0, 1}, .idle = unless_painted<flower, fruit, fleshy, column>,
         .help = "Dark spots on a petal, pale flecks on flesh, or a rough skin on fruit."},
        {.key = "bloom", .label = "Bloom", .field = &LeafLook::bloom, .range = {0, 1}, .idle = unless_painted<fruit, fleshy, column>, .help = "A pale, matt coat of wax, as on an agave or a plum."},
        {.key = "browning", .label = "Brown edge", .field = &LeafLook::browning, .range = {0, 1}, .idle = unless_painted<leaf>, .help = "How far in its edge has dried."},
        {.key = "splits", .label = "Splits", .field = &LeafLook::splits, .range = {0, 1}, .idle = unless_torn_here, .help = "How often it parts between its veins. A feathered leaf with more than 16 side veins tears, and any other has slots."},
        {.key = "holes", .label = "Holes", .field = &LeafLook::holes, .range = {0, 1}, .idle = unless_torn_here, .help = "The size of the holes beside its midrib."},
    });
    group.stages = stage::kFoliage;
    add_rows(rows, group, {
        {.key = "form", .label = "Form", .field = &LeafLook::form, .choices = kLeafForms, .stages = stage::kFoliage | stage::kLeafTexture, .idle = without_form,
         .help = "What a blade is made of. Only a generator's own leaves can face the camera, and they are exported as crossed cards."},
        {.key = "fold", .label = "Fold", .field = &LeafLook::fold, .range = {-80, 80}, .unit = Unit::degrees,
         .idle = unless_bendable, .help = "How far each half rises from the midrib."},
        {.key = "curl", .label = "Curl", .field = &LeafLook::curl, .range = {-180, 180}, .unit = Unit::degrees,
         .idle = unless_bendable, .help = "How far the blade arches down from base to tip."},
        {.key = "waves", .label = "Waves", .field = &LeafLook::waves, .range = {0, 1}, .idle = unless_rippled, .help = "How much its edge ripples or its petals ruffle. A small leaf shows this only from close by."},
    });
    add_rows(rows, markings, {
        {.key = "roll", .label = "Rolled", .field = &LeafLook::roll, .range = {0, 1}, .idle = unless_big_leaf,
         .help = "How tightly it is furled. In a rosette only the youngest are, and every big leaf unrolls in spring."},
    });
    add_rows(rows, group, {
        {.key = "rotate", .alias = "TL_ROTATE_LEAVES", .label = "Rotate", .field = &LeafLook::rotate, .stages = stage::kFoliage | stage::kSkeleton, .idle = unless_rotated,
         .help = "Turns each camera-facing card, or grown batch, by its own angle, so that they repeat less."},
        {.key = "size", .label = "Enlarge", .field = &LeafLook::size, .range = {0.01, 50}, .slider = {0.3, 4},
         .unit = Unit::times, .idle = without_organ, .help = "Scales every organ, to make up for a lobed outline or to fit a sprig."},
        {.key = "width", .traits = trait::kLeafWidth, .label = "Widen", .field = &LeafLook::width, .range = {0.01, 50}, .slider = {0.3, 3},
         .unit = Unit::times, .idle = with_organ_mesh, .help = "Scales every organ across."},
        {.key = "resolution", .traits = trait::kHasNoBetween, .label = "Texture size", .field = &LeafLook::resolution, .range = {32, 2048}, .slider = {128, 1024},
         .unit = Unit::pixels, .stages = stage::kLeafTexture, .idle = if_fruit, .help = "The side of one blade in the texture, which holds four."},
    });
    group.stages = stage::kLeafTexture | stage::kFoliage;
    add_rows(rows, group, {
        {.key = "image", .traits = trait::kOwnLeaf, .alias = "TL_LEAF_TEXTURE", .label = "Image", .field = &LeafLook::image, .extensions = image_extensions(), .idle = without_organ,
         .help = "A picture or scan of a leaf, a flower or a fruit's skin. It is cut out by its alpha, by a mask beside it, or from a plain ground."},
        {.key = "outline_only", .label = "Only its outline", .field = &LeafLook::outline_only, .idle = without_leaf_picture,
         .help = "Grows a leaf, with the colours and veins set here, in the picture's outline. A black or white silhouette is always used so."},
        {.key = "stalk_at", .label = "Stalk in the image", .field = &LeafLook::stalk_at, .choices = kStalkSides, .idle = without_leaf_picture,
         .help = "Turns the picture, so that this side of it meets the twig."},
    });
    group.traits = trait::kBlends;
    add_rows(rows, group, {
        {.key = "mesh", .traits = trait::kOwnLeaf, .label = "Mesh", .field = &LeafLook::mesh, .extensions = mesh_extensions(), .idle = without_mesh_to_replace,
         .help = "A model of one organ, which hangs by its origin, points along +Y and faces +Z. On a stalk that grows on the wood, it replaces the stalk and all that grows on it."},
        {.key = "fit", .traits = trait::kOfOrgan | trait::kLeafWidth, .label = "Fit to the file", .field = &LeafLook::fit, .idle = without_file,
         .help = "Keeps your picture's proportions, and seats a mesh that lies flat or away from its origin."},
    });
}
// clang-format on

const char* without_leaf_layer(const Document& document, int /*index*/) {
    return leaf_layer_of(document.layers) == kNoLayer ? "this tree has no layer named leaf"
                                                      : nullptr;
}

Param as_leaf_row(const Param& item_row, std::string_view key) {
    Param row = item_row;
    row.key = fmt::format("{}.{}", kLeafName, key);
    row.traits |= trait::kIsView;
    row.absent = without_leaf_layer;
    row.read = [item_row](const Document& document, int /*index*/) {
        const int leaf = leaf_layer_of(document.layers);
        return leaf == kNoLayer ? item_row.read(Document(), 0) : item_row.read(document, leaf);
    };
    row.write = [item_row](Document& document, int /*index*/, const Value& value) {
        if (const int leaf = leaf_layer_of(document.layers); leaf != kNoLayer)
            item_row.write(document, leaf, value);
    };
    row.idle = [item_row](const Document& document, int /*index*/) {
        const int leaf = leaf_layer_of(document.layers);
        if (leaf == kNoLayer) return "No layer is named leaf.";
        return item_row.idle ? item_row.idle(document, leaf) : nullptr;
    };
    return row;
}

}  // namespace

void add_organ_rows(Table& rows) {
    add_size_rows(rows);
    add_look_rows(rows);
}

void add_leaf_rows(const Table& item_rows, Table& table) {
    for (const Param& row : item_rows) {
        if (!row.has(trait::kBlends)) continue;
        const bool is_renamed = row.key == "second_colour" || row.key == "lasts";
        table.push_back(as_leaf_row(row, !is_renamed          ? row.key
                                         : row.key == "lasts" ? "evergreen"
                                                              : "autumn_colour"));
    }
}

}  // namespace tw
