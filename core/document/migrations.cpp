#include "core/document/migrations.h"

#include "core/document/crown_shape.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"

// Format 2 only added to format 1. In both, a layer held a stalk and the organs on it. The first
// green one on the tree used the document's one leaf, and took the place of the generator's leaves.

namespace tw {
namespace {

constexpr std::size_t kMostLayersInFormat2 = 12;

Layer format_2_layer() {
    return {.name = "Leaves", .look = {.colour = rgb(0x47652a)}};
}

// The look of any layer but the first green one.
LeafLook own_look(const Layer& old, const LeafLook& leaf) {
    LeafLook look{.shape = old.look.shape,
                  .colour = old.look.colour,
                  .autumn_colour = old.look.autumn_colour,
                  .gloss = leaf.gloss,
                  .translucency = leaf.translucency,
                  .form = LeafForm::folded_card,
                  .image = old.look.image,
                  .stalk_at = old.look.stalk_at};
    if (look.shape == LeafShape::scale_spray) look.stalk = 0;
    if (!is_green(old.organ.kind)) look.variation = 0.1F;
    if (old.organ.kind != OrganKind::flower) return look;
    look.stalk = 0;
    look.fold = 22;
    look.curl = -55;
    look.resolution = look.image.empty() ? 128 : 256;
    return look;
}

Curve distribution_of(const WeberPenn& tree) {
    const Shape shape = tree.leaf_distribution;
    const bool is_straight = shape == Shape::conical || shape == Shape::cylindrical ||
                             shape == Shape::tapered_cylindrical || shape == Shape::inverse_conical;
    const int pieces = is_straight ? 1 : shape == Shape::envelope ? 15 : 10;
    Curve curve{{}};
    for (int point = 0; point <= pieces; ++point) {
        const float along = static_cast<float>(point) / static_cast<float>(pieces);
        curve.points.emplace_back(along, saturate(shape_ratio(tree, shape, along)));
    }
    return curve;
}

// Weber and Penn's rows for single leaves stood in for the layer's own.
void take_sizes(const WeberPenn& tree, Layer& shoot, Layer& leaf) {
    shoot.wood.distribution = distribution_of(tree);
    leaf.place.count = std::abs(round_to_int(static_cast<float>(tree.leaves) * tree.leaf_quality));
    leaf.place.seek_light = tree.leaf_bend;
    leaf.organ.length = tree.leaf_scale / std::sqrt(tree.leaf_quality);
    leaf.organ.width = tree.leaf_scale_x;
    leaf.organ.gap = std::max(
        tree.leaf_stem_length - (leaf.organ.kind == OrganKind::leaf ? 0 : leaf.look.stalk), 0.F);
}

// Leaves the layer its stalk, and returns its organs as a layer on that.
Layer split_off_organs(Layer& old, int index, const LeafLook& leaf) {
    constexpr std::array kNames{"Leaves", "Needles", "Leaflets", "Flowers", "Fruit",
                                "Cones",  "Petals",  "Layer",    "Leaves",  "Columns"};
    const Layer organs{.name = kNames.at(static_cast<std::size_t>(old.organ.kind)),
                       .on = index,
                       .place = old.place,
                       .organ = old.organ,
                       .look = own_look(old, leaf)};
    old.on = kTheWood;
    old.stalk.kind = old.organ.kind <= OrganKind::needle ? StalkKind::twig : StalkKind::soft;
    old.place = {};
    old.organ = {.kind = OrganKind::none};
    old.look = {.mesh = old.look.mesh};
    if (old.name == kLeafName) old.name = "Leaf layer";
    return organs;
}

// The layers keep their numbers, and those that they gain come after them.
void finish_format_2(Document& document) {
    std::vector<Layer>& layers = document.layers;
    Layer leaf = layers.back();
    layers.pop_back();
    // With no file, these had no effect.
    leaf.look.fit = leaf.look.fit || (leaf.look.image.empty() && leaf.look.mesh.empty());
    document.bark.whole_set = document.bark.whole_set || document.bark.image.empty();

    // It has no effect until the tree is made a species.
    document.growth.architecture.by_vigour = !document.growth.architecture.is_on;

    bool has_canopy = false;
    for (int index = 0, count = static_cast<int>(layers.size()); index < count; ++index) {
        Layer& shoot = layers[index];
        shoot.wood.grips = !shoot.wood.has_vines();
        Layer organs = split_off_organs(shoot, index, leaf.look);
        if (is_green(organs.organ.kind) && shoot.is_on(Bearer::tree) &&
            !std::exchange(has_canopy, true)) {
            shoot.is_canopy = true;
            organs.name = kLeafName;
            organs.look = leaf.look;
            organs.lasts = leaf.lasts;
            if (descriptor_of(document.generator).leaves_a_card != nullptr) organs.look.sprig = 1;
            if (param_at("weber_penn.leaves").belongs_to(document))
                take_sizes(document.weber_penn, shoot, organs);
        }
        layers.push_back(organs);
    }
    if (!has_canopy) layers.push_back(leaf);
}

}  // namespace

Document format_2_defaults() {
    Document document;
    document.direction.above_ground = false;
    document.wood.keeps_apart = false;
    document.bark.whole_set = false;
    document.layers[0].look.fit = false;
    return document;
}

Result<Migration> begin_migration(Json& preset) {
    const Json format = preset["format"];
    if (format.is_number() && format > kPresetFormat)
        return fail("its format, {}, is from a newer Treewright; this one reads up to {}",
                    format.dump(), kPresetFormat);
    if (format != 1 && format != 2 && format != kPresetFormat)
        return fail("format cannot be {:.60}: it must be from 1 to {}", format.dump(),
                    kPresetFormat);
    preset.erase("format");
    const bool has_layers = preset.contains("layers") && preset["layers"].is_array();
    if (format == kPresetFormat) {
        Migration none{.finish = [](Document& /*document*/) {}};
        if (has_layers) none.start.layers.clear();
        return none;
    }
    // The document's leaf is read into one more layer, which comes last.
    Migration old{format_2_defaults(), finish_format_2};
    if (!has_layers) return old;
    if (preset["layers"].size() > kMostLayersInFormat2)
        return fail("layers is past the limit of {} entries in format {}", kMostLayersInFormat2,
                    format.dump());
    for (const Json& layer : preset["layers"]) {
        if (layer.contains("on") || layer.contains("stalk_kind"))
            return fail(
                "format is {}, but its layers have \"on\" or \"stalk_kind\", which are of format "
                "{}",
                format.dump(), kPresetFormat);
    }
    old.start.layers.insert(old.start.layers.begin(), preset["layers"].size(), format_2_layer());
    preset["layers"].push_back(Json::object());
    return old;
}

}  // namespace tw
