// The rows of a layer's organ and its look, and the names that they have under "leaf.".
#include <array>

#include "core/document/generators/registry.h"
#include "core/document/table/groups.h"

namespace tw {
namespace {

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

constexpr std::array<Choice, 5> kLeafForms{{
    {"card", "Flat card"},
    {"folded_card", "Folded card"},
    {"outline", "Outline mesh"},
    {"camera_facing", "Facing the camera"},
    {"berry", "Berry or grain"},
}};

constexpr std::array<Choice, 5> kStalkSides{{{"find", "Find it"},
                                             {"bottom", "At the bottom"},
                                             {"left", "On the left"},
                                             {"top", "At the top"},
                                             {"right", "On the right"}}};

constexpr std::array<Choice, 8> kOrgans{{{"leaf", "Leaf", "leafy_shoot"},
                                         {"needle", "Needle", "needled_shoot"},
                                         {"leaflet", "Leaflet of a frond", "frond"},
                                         {"flower", "Whole flower"},
                                         {"fruit", "Fruit"},
                                         {"cone", "Cone or catkin"},
                                         {"petal", "Petal"},
                                         {"none", "None"}}};

// Each condition below says why a row has no effect, and builds on the more general ones before it.

const char* without_organ(const Document& document, int index) {
    return document.layers[index].has_organ() ? within_own_mesh(document, index)
                                              : "It has no organ.";
}

// For what the artist's mesh of a whole shoot takes from its organ too.
const char* without_any_organ(const Document& document, int index) {
    const bool is_first = index == first_organ_of(document.layers, root_of(document.layers, index));
    return is_first && document.layers[index].has_organ() ? nullptr
                                                          : without_organ(document, index);
}

template <OrganKind... Kinds>
const char* unless_one_of(const Document& document, int index) {
    const OrganKind kind = document.layers[index].organ.kind;
    return ((kind == Kinds) || ...) ? without_organ(document, index)
                                    : "This kind of organ has none.";
}

const char* unless_blade(const Document& document, int index) {
    return is_turned(document.layers[index].organ.kind) ? "It is not a blade."
                                                        : without_any_organ(document, index);
}

const char* unless_sized_here(const Document& document, int index) {
    return is_plain_leaf(document.layers, index) ? "The generator sizes it."
                                                 : without_organ(document, index);
}

const char* with_organ_mesh(const Document& document, int index) {
    return document.layers[index].look.mesh.empty() ? without_organ(document, index)
                                                    : "Your mesh is in use.";
}

const char* unless_widened_here(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    if (const char* reason = with_organ_mesh(document, index)) return reason;
    const bool is_fitted =
        layer.look.fit && !layer.look.image.empty() && !is_turned(layer.organ.kind);
    if (is_fitted) return "It is fitted to your image.";
    const bool is_drawn =
        layer.look.shape == LeafShape::drawn && layer.look.sprig == 1 && layer.look.image.empty() &&
        (layer.organ.kind == OrganKind::leaf || layer.organ.kind == OrganKind::petal);
    return is_drawn ? "Its outline is drawn." : unless_sized_here(document, index);
}

const char* with_own_image(const Document& document, int index) {
    const LeafLook& look = document.layers[index].look;
    return look.image.empty() || look.outline_only ? without_organ(document, index)
                                                   : "Your image is in use.";
}

const char* unless_painted_here(const Document& document, int index) {
    if (document.layers[index].look.form == LeafForm::berry)
        return "A berry has no outline or veins.";
    const char* reason = with_own_image(document, index);
    return reason != nullptr ? reason : with_organ_mesh(document, index);
}

template <OrganKind... Kinds>
const char* unless_painted(const Document& document, int index) {
    const char* reason = unless_one_of<Kinds...>(document, index);
    return reason != nullptr ? reason : unless_painted_here(document, index);
}

constexpr Condition<Document> kUnlessOutlined = unless_painted<OrganKind::leaf, OrganKind::petal>;

const char* unless_drawn_here(const Document& document, int index) {
    const char* reason = kUnlessOutlined(document, index);
    return reason != nullptr || document.layers[index].look.image.empty() ? reason
                                                                          : "Your image is in use.";
}

template <OrganKind... Kinds>
const char* unless_shaped(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    if (!layer.look.image.empty()) return "Your image is in use.";
    const bool is_drawn =
        layer.look.shape == LeafShape::drawn && kUnlessOutlined(document, index) == nullptr;
    return is_drawn ? "Its outline is drawn."
                    : unless_painted<OrganKind::leaf, OrganKind::petal, Kinds...>(document, index);
}

const char* without_margin(const Document& document, int index) {
    return document.layers[index].look.shape == LeafShape::drawn
               ? unless_drawn_here(document, index)
               : "Its shape is not Drawn.";
}

const char* without_relief(const Document& document, int index) {
    if (is_plain_leaf(document.layers, index)) return "The generator's own leaves have none.";
    const LeafLook& look = document.layers[index].look;
    return !look.mesh.empty() || look.form == LeafForm::berry
               ? "It is not a flat blade."
               : unless_one_of<OrganKind::leaf>(document, index);
}

const char* unless_veined(const Document& document, int index) {
    using enum OrganKind;
    return document.layers[index].look.veins > 0
               ? unless_painted<leaf, petal, needle, leaflet>(document, index)
               : "Its veins have no strength.";
}

const char* unless_toothed(const Document& document, int index) {
    return document.layers[index].look.teeth > 0 ? unless_drawn_here(document, index)
                                                 : "It has no teeth.";
}

const char* unless_stalked(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    const bool is_flat = layer.look.mesh.empty() && layer.look.form != LeafForm::berry;
    return is_flat ? unless_one_of<OrganKind::leaf, OrganKind::petal>(document, index)
                   : "It is not a flat blade.";
}

const char* unless_sprigs(const Document& document, int index) {
    if (is_plain_leaf(document.layers, index) &&
        descriptor_of(document.generator).leaves_a_card != nullptr)
        return "The generator has its own count.";
    return unless_painted<OrganKind::leaf>(document, index);
}

const char* without_second_colour(const Document& document, int index) {
    const OrganKind kind = document.layers[index].organ.kind;
    if (is_green(kind))
        return calendar_of(document.layers, index).lasts ? "It is evergreen."
                                                         : without_any_organ(document, index);
    return kind == OrganKind::petal ? "A petal has one colour." : with_own_image(document, index);
}

const char* without_form(const Document& document, int index) {
    const char* reason = unless_blade(document, index);
    return reason != nullptr ? reason : with_organ_mesh(document, index);
}

const char* unless_bendable(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    const bool is_narrow =
        layer.organ.kind == OrganKind::needle || layer.organ.kind == OrganKind::leaflet;
    return is_narrow || layer.look.form == LeafForm::folded_card ||
                   layer.look.form == LeafForm::outline
               ? without_form(document, index)
               : "Only folded cards and outline meshes bend.";
}

const char* unless_wavy(const Document& document, int index) {
    const char* reason = without_relief(document, index);
    return reason != nullptr ? reason : unless_bendable(document, index);
}

const char* unless_rotated(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    if (!layer.is_on(Bearer::generator)) return "The generator does not place it.";
    return layer.look.form == LeafForm::camera_facing ||
                   descriptor_of(document.generator).reads_leaf_rotation
               ? nullptr
               : "The leaves do not face the camera.";
}

const char* without_mesh_to_replace(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    return layer.on == kTheWood && layer.has_stalk() ? nullptr : without_organ(document, index);
}

const char* without_leaf_picture(const Document& document, int index) {
    return document.layers[index].look.image.empty() ? "There is no image."
                                                     : without_form(document, index);
}

const char* without_file(const Document& document, int index) {
    const LeafLook& look = document.layers[index].look;
    return look.image.empty() && look.mesh.empty() ? "There is no image or mesh."
                                                   : without_organ(document, index);
}

// clang-format off
void add_size_rows(Table& rows) {
    using enum OrganKind;
    add_rows(rows, Group<Organ>{"", PartOfLayer<&Layer::organ>(), stage::kFoliage, trait::kOfOrgan, Scope::tree, 0, unless_sized_here}, {
        {.key = "organ", .label = "Organ", .field = &Organ::kind, .choices = kOrgans, .idle = [](const Document&, int) -> const char* { return nullptr; },
         .help = "What it ends in. With a stalk, there is one at each tip."},
        {.key = "blade_length", .label = "Size", .field = &Organ::length, .range = {0.0001, 1000}, .slider = {0.005, 0.3}, .unit = Unit::metres, .help = "The length of one organ."},
        {.key = "blade_width", .traits = trait::kLeafWidth, .label = "Width", .field = &Organ::width, .range = {0.001, 20}, .slider = {0.01, 1.4}, .unit = Unit::times, .idle = unless_widened_here,
         .help = "Its width, as a share of its length."},
        {.key = "taper", .label = "Taper", .field = &Organ::taper, .range = {-1, 1}, .idle = unless_one_of<fruit, cone>,
         .help = "From a pear, widest at its end, to a cone, widest at its stalk."},
        {.key = "gap", .label = "Gap", .field = &Organ::gap, .range = {0, 100}, .slider = {0, 1.5}, .unit = Unit::times,
         .help = "The distance from its foot to its blade or body, in its own lengths. A leaf's stalk is never cut short."},
        {.key = "wear", .label = "Wear", .field = &Organ::wear, .range = {0, 1},
         .help = "The share that are torn short or hang broken, and how spotted and nibbled leaves are."},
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
         .idle = unless_shaped<leaflet, flower>, .help = "Lobes, leaflets, needles or petals in its picture. 0 keeps the shape's own number. On a frond, it cuts each leaflet into lobes.",
         .name_of = [](double count) { return count == 0 ? "The shape's own" : nullptr; }},
        {.key = "lobe_depth", .label = "Lobe depth", .field = &LeafLook::lobe_depth, .range = {-1, 1}, .idle = unless_shaped<flower>,
         .help = "Positive values cut deeper and leave slimmer lobes; negative ones fill the outline out."},
        {.key = "teeth", .label = "Teeth", .field = &LeafLook::teeth, .range = {0, 60}, .slider = {0, 30}, .idle = unless_drawn_here, .help = "Teeth along each edge."},
        {.key = "tooth_depth", .label = "Tooth depth", .field = &LeafLook::tooth_depth, .range = {0, 1}, .idle = unless_toothed, .help = "How deep the teeth are cut."},
        {.key = "tip", .label = "Tip", .field = &LeafLook::tip, .range = {-1, 1}, .help = "From blunt to drawn out."},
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
         .help = "The colour of veins and stalks, and of the heart of the shape Blossom."},
        {.key = "veins", .label = "Vein strength", .field = &LeafLook::veins, .range = {0, 1}, .idle = unless_painted<leaf, petal, needle, leaflet, flower>, .help = "How clearly the veins show."},
        {.key = "side_veins", .label = "Side veins", .field = &LeafLook::side_veins, .range = {0, 40}, .slider = {0, 20}, .idle = kUnlessOutlined,
         .help = "How many leave each side of the midrib.", .name_of = [](double count) { return count == 0 ? "The shape's own" : nullptr; }},
        {.key = "pleats", .label = "Pleats", .field = &LeafLook::pleats, .range = {0, 1}, .idle = without_relief, .help = "How far the blade rises between its veins."},
        {.key = "variation", .label = "Variation", .field = &LeafLook::variation, .range = {0, 1}, .help = "How much the blades differ in colour."},
        {.key = "gloss", .label = "Gloss", .field = &LeafLook::gloss, .range = {0, 1}, .stages = stage::kPicture, .help = "How much the upper side shines."},
        {.key = "translucency", .label = "Translucency", .field = &LeafLook::translucency, .range = {0, 1},
         .stages = stage::kPicture, .help = "How much blades glow with the sun behind them."},
    });
    group.stages = stage::kFoliage;
    add_rows(rows, group, {
        {.key = "form", .label = "Form", .field = &LeafLook::form, .choices = kLeafForms, .stages = stage::kFoliage | stage::kLeafTexture, .idle = without_form,
         .help = "What a blade is made of. Only a generator's own leaves can face the camera, and they are exported as crossed cards."},
        {.key = "fold", .label = "Fold", .field = &LeafLook::fold, .range = {-80, 80}, .unit = Unit::degrees,
         .idle = unless_bendable, .help = "How far each half rises from the midrib."},
        {.key = "curl", .label = "Curl", .field = &LeafLook::curl, .range = {-180, 180}, .unit = Unit::degrees,
         .idle = unless_bendable, .help = "How far the blade arches down from base to tip."},
        {.key = "waves", .label = "Waves", .field = &LeafLook::waves, .range = {0, 1}, .idle = unless_wavy, .help = "How much its edge ripples, from close by."},
        {.key = "rotate", .alias = "TL_ROTATE_LEAVES", .label = "Rotate", .field = &LeafLook::rotate, .stages = stage::kFoliage | stage::kSkeleton, .idle = unless_rotated,
         .help = "Turns each camera-facing card, or grown batch, by its own angle, so that they repeat less."},
        {.key = "size", .label = "Enlarge", .field = &LeafLook::size, .range = {0.01, 50}, .slider = {0.3, 4},
         .unit = Unit::times, .idle = without_organ, .help = "Scales every organ, to make up for a lobed outline or to fit a sprig."},
        {.key = "width", .traits = trait::kLeafWidth, .label = "Widen", .field = &LeafLook::width, .range = {0.01, 50}, .slider = {0.3, 3},
         .unit = Unit::times, .idle = with_organ_mesh, .help = "Scales every organ across."},
        {.key = "resolution", .traits = trait::kHasNoBetween, .label = "Texture size", .field = &LeafLook::resolution, .range = {32, 2048}, .slider = {128, 1024},
         .unit = Unit::pixels, .stages = stage::kLeafTexture, .help = "The side of one blade in the texture, which holds four."},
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
