// The rows of the leaves' look.
#include <array>

#include "core/document/generators/registry.h"
#include "core/document/table/groups.h"

namespace tw {
namespace {

constexpr std::array<Choice, 20> kLeafShapes{{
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
    {"star", "Star, as a Japanese maple"},
    {"fingered", "Fingered, as a horse chestnut"},
}};

constexpr std::array<Choice, 5> kLeafForms{{
    {"card", "Flat card"},
    {"folded_card", "Folded card"},
    {"outline", "Outline mesh"},
    {"camera_facing", "Facing the camera"},
    {"berry", "Berry or grain"},
}};

const char* with_leaf_file(const Document& document, int /*index*/) {
    const int layer = main_layer(document.layers);
    if (layer >= 0 && !document.layers[layer].mesh.empty())
        return "The layer's own mesh is in use.";
    if (layer >= 0 && document.layers[layer].organ != Organ::leafy_shoot)
        return "Needles and leaflets have their own outline.";
    if (document.leaf.form == LeafForm::berry) return "A berry has no outline or veins.";
    return document.leaf.image.empty() && document.leaf.mesh.empty()
               ? nullptr
               : "Your leaf image or mesh is in use.";
}

const char* unless_lobed(const Document& document, int index) {
    const int layer = main_layer(document.layers);
    const bool is_own_frond = layer >= 0 && document.layers[layer].organ == Organ::frond &&
                              document.layers[layer].mesh.empty() && document.leaf.image.empty() &&
                              document.leaf.mesh.empty() && document.leaf.form != LeafForm::berry;
    return is_own_frond ? nullptr : with_leaf_file(document, index);
}

const char* with_leaf_mesh(const Document& document, int /*index*/) {
    return document.leaf.mesh.empty() ? nullptr : "Your leaf mesh is in use.";
}

const char* unless_bendable(const Document& document, int index) {
    const LeafForm form = document.leaf.form;
    const int layer = main_layer(document.layers);
    return (layer >= 0 && document.layers[layer].organ != Organ::leafy_shoot) ||
                   form == LeafForm::folded_card || form == LeafForm::outline
               ? with_leaf_mesh(document, index)
               : "Only folded cards and outline meshes bend.";
}

// clang-format off
void add_outline_rows(Table& table, Group<LeafLook> group) {
    group.alias_source = AliasSource::paper;
    group.idle = with_leaf_file;
    add_rows(table, group, {
        {.key = "shape", .alias = "LeafShape", .label = "Shape", .field = &LeafLook::shape,
         .choices = kLeafShapes, .help = "The kind of leaf. The controls below adjust it."},
        {.key = "lobes", .label = "Lobes", .field = &LeafLook::lobes, .range = {0, 200}, .slider = {0, 40},
         .idle = unless_lobed, .help = "Lobes, leaflets, needles or petals. 0 keeps the shape's own number. On a frond, it cuts each leaflet into lobes.",
         .name_of = [](double count) { return count == 0 ? "The shape's own" : nullptr; }},
        {.key = "lobe_depth", .label = "Lobe depth", .field = &LeafLook::lobe_depth, .range = {-1, 1},
         .help = "Positive values cut deeper and leave slimmer lobes; negative ones fill the leaf out."},
        {.key = "teeth", .label = "Teeth", .field = &LeafLook::teeth, .range = {0, 60}, .slider = {0, 30},
         .help = "Teeth along each edge."},
        {.key = "tooth_depth", .label = "Tooth depth", .field = &LeafLook::tooth_depth, .range = {0, 1},
         .idle = [](const Document& d, int) { return d.leaf.teeth == 0 ? "The leaf has no teeth." : with_leaf_file(d, 0); },
         .help = "How deep the teeth are cut."},
        {.key = "tip", .label = "Tip", .field = &LeafLook::tip, .range = {-1, 1}, .help = "From blunt to drawn out."},
        {.key = "base", .label = "Base", .field = &LeafLook::base, .range = {-1, 1}, .help = "From a wedge to a heart."},
        {.key = "stalk", .label = "Stalk", .field = &LeafLook::stalk, .range = {0, 2}, .slider = {0, 1},
         .unit = Unit::times, .stages = stage::kLeafTexture | stage::kFoliage,
         .idle = [](const Document& d, int) { return d.leaf.mesh.empty() && d.leaf.form != LeafForm::berry ? nullptr : with_leaf_file(d, 0); },
         .help = "The stalk's length, in blade lengths."},
        {.key = "sprig", .label = "Leaves per card", .field = &LeafLook::sprig, .range = {1, 60}, .slider = {1, 24},
         .idle = [](const Document& d, int) { return descriptor_of(d.generator).leaves_a_card != nullptr ? "This generator has its own count, on the Leaves page." : with_leaf_file(d, 0); },
         .help = "Above 1, each card shows a sprig of leaves: a full crown from few triangles."},
    });
}

// clang-format on

}  // namespace

std::span<const Choice> stalk_sides() {
    static constexpr std::array<Choice, 5> kSides{{{"find", "Find it"},
                                                   {"bottom", "At the bottom"},
                                                   {"left", "On the left"},
                                                   {"top", "At the top"},
                                                   {"right", "On the right"}}};
    return kSides;
}

std::span<const Choice> leaf_shapes() {
    return kLeafShapes;
}

// clang-format off
void add_leaf_rows(Table& table) {
    Group<LeafLook> group{"leaf.", MemberOf<&Document::leaf>(), stage::kLeafTexture, trait::kBlends};
    add_outline_rows(table, group);
    add_rows(table, group, {
        {.key = "colour", .label = "Summer", .field = &LeafLook::colour,
         .idle = [](const Document& d, int) { return d.leaf.image.empty() ? nullptr : "Your leaf image is in use."; },
         .help = "The leaves' colour in summer."},
        {.key = "autumn_colour", .label = "Autumn", .field = &LeafLook::autumn_colour,
         .idle = [](const Document& d, int) { return d.leaf.evergreen ? "The tree is evergreen." : nullptr; },
         .help = "The colour that they turn as the season advances."},
        {.key = "vein_colour", .label = "Veins and stalk", .field = &LeafLook::vein_colour,
         .idle = with_leaf_file, .help = "The colour of veins and stalks, and of a blossom's heart."},
        {.key = "veins", .label = "Vein strength", .field = &LeafLook::veins, .range = {0, 1},
         .idle = with_leaf_file, .help = "How clearly the veins show."},
        {.key = "variation", .label = "Variation", .field = &LeafLook::variation, .range = {0, 1},
         .help = "How much the leaves differ in colour."},
        {.key = "gloss", .label = "Gloss", .field = &LeafLook::gloss, .range = {0, 1}, .stages = stage::kPicture,
         .help = "How much the upper side shines."},
        {.key = "translucency", .label = "Translucency", .field = &LeafLook::translucency, .range = {0, 1},
         .stages = stage::kPicture, .help = "How much leaves glow with the sun behind them."},
        {.key = "evergreen", .label = "Evergreen", .field = &LeafLook::evergreen,
         .stages = stage::kLeafTexture | stage::kFoliage, .help = "Keeps the leaves, and their colour, all year."},
    });
    group.stages = stage::kFoliage;
    add_rows(table, group, {
        {.key = "form", .label = "Form", .field = &LeafLook::form, .choices = kLeafForms,
         .stages = stage::kFoliage | stage::kLeafTexture, .idle = with_leaf_mesh,
         .help = "What a leaf is made of. Leaves that face the camera are exported as crossed cards."},
        {.key = "size", .label = "Enlarge", .field = &LeafLook::size, .range = {0.01, 50}, .slider = {0.3, 4},
         .unit = Unit::times, .help = "Scales every leaf, to make up for a lobed outline or to fit a sprig."},
        {.key = "width", .traits = trait::kLeafWidth, .label = "Widen", .field = &LeafLook::width, .range = {0.01, 50}, .slider = {0.3, 3},
         .unit = Unit::times, .idle = with_leaf_mesh, .help = "Scales every leaf across."},
        {.key = "fold", .label = "Fold", .field = &LeafLook::fold, .range = {-80, 80}, .unit = Unit::degrees,
         .idle = unless_bendable, .help = "How far each half rises from the midrib."},
        {.key = "curl", .label = "Curl", .field = &LeafLook::curl, .range = {-180, 180}, .unit = Unit::degrees,
         .idle = unless_bendable, .help = "How far the leaf arches down from base to tip."},
        {.key = "rotate", .traits = trait::kPlainLeaves, .alias = "TL_ROTATE_LEAVES", .label = "Rotate", .field = &LeafLook::rotate, .stages = stage::kFoliage | stage::kSkeleton,
         .idle = [](const Document& d, int) {
             return d.leaf.form == LeafForm::camera_facing || descriptor_of(d.generator).reads_leaf_rotation ? nullptr : "The leaves do not face the camera."; },
         .help = "Turns each camera-facing card, or grown batch, by its own angle, so that they repeat less."},
    });
    group.stages = stage::kLeafTexture;
    add_rows(table, group, {
        {.key = "image", .traits = trait::kOwnLeaf, .alias = "TL_LEAF_TEXTURE", .label = "Image", .field = &LeafLook::image, .extensions = image_extensions(), .stages = stage::kLeafTexture | stage::kFoliage,
         .help = "A picture that replaces the generated leaf. It is cut out by its alpha, by a mask beside it, or from a plain ground."},
        {.key = "stalk_at", .traits = trait::kAfterFormat1, .label = "Stalk in the image", .field = &LeafLook::stalk_at, .choices = stalk_sides(), .stages = stage::kLeafTexture | stage::kFoliage,
         .idle = [](const Document& d, int) { return d.leaf.image.empty() ? "There is no image." : with_leaf_mesh(d, 0); },
         .help = "Turns the picture, so that this side of it meets the twig."},
        {.key = "mesh", .traits = trait::kOwnLeaf, .label = "Mesh", .field = &LeafLook::mesh, .extensions = mesh_extensions(),
         .stages = stage::kLeafTexture | stage::kFoliage,
         .help = "A model of a leaf or fruit. It hangs by its origin, points along +Y and faces +Z."},
        {.key = "fit", .traits = trait::kAfterFormat1 | trait::kLeafWidth, .label = "Fit to the file", .field = &LeafLook::fit, .stages = stage::kLeafTexture | stage::kFoliage,
         .idle = [](const Document& d, int) { return d.leaf.image.empty() && d.leaf.mesh.empty() ? "There is no image or mesh." : nullptr; },
         .help = "Keeps your picture's proportions, and seats a mesh that lies flat or away from its origin. Choosing a file turns it on."},

        {.key = "resolution", .traits = trait::kHasNoBetween, .label = "Texture size", .field = &LeafLook::resolution, .range = {32, 2048},
         .slider = {128, 1024}, .unit = Unit::pixels, .help = "The side of one leaf in the texture, which holds four."},
    });
}
// clang-format on

}  // namespace tw
