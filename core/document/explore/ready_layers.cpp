#include "core/document/explore/ready_layers.h"

#include "core/base/params/values.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"

namespace tw {
namespace {

void give_sizes_to_leaf(const Layer& layer, Document& document) {
    LeafLook& leaf = document.leaf;
    leaf.size = leaf.width = 1;
    leaf.sprig = 1;
    leaf.form = LeafForm::folded_card;
    if (layer.shape == LeafShape::scale_spray) leaf.shape = layer.shape;
    if (layer.shape == LeafShape::scale_spray) leaf.stalk = 0;
    leaf.fold = layer.organ == Organ::frond ? -25 : 18;
    leaf.curl = layer.organ == Organ::needled_shoot ? 0 : 30;
    leaf.evergreen = leaf.evergreen || layer.lasts;
    // These are pictures of whole shoots, not of one leaf.
    if (layer.organ == Organ::leafy_shoot && leaf.shape >= LeafShape::needles &&
        leaf.shape <= LeafShape::frond)
        leaf.shape = layer.shape;
    const std::optional<LeafKeys>& keys = descriptor_of(document.generator).leaf_keys;
    if (!keys) return;
    keys->make_neutral(document);
    param_at(keys->count).set(document, layer.blades);
    for (const auto& [key, value] : {std::pair{keys->length, layer.blade_length},
                                     {keys->width, layer.blade_width},
                                     {keys->seek_light, layer.seek_light}})
        param_at(key).set(document, nearest_allowed(param_at(key), value));
}

}  // namespace

std::span<const Layer> ready_layers() {
    using enum Organ;
    using enum Arrangement;
    // clang-format off
    static const std::vector<Layer> all{
        {.name = "Leafy shoots"},
        {.name = "Flat leafy sprays", .flatness = 0.9F, .lift = 0, .length = 0.5F, .thickness = 0.004F, .side_shoots = 4, .arrangement = two_ranked, .blades = 24, .seek_light = 0.85F},
        {.name = "Pine needles", .organ = needled_shoot, .reach = 1, .lift = 0.5F, .lasts = true, .length = 0.3F, .thickness = 0.007F, .zigzag = 6, .arch = -25,
         .blades = 600, .bundle = 2, .bare = 0.35F, .blade_length = 0.06F, .blade_width = 0.028F, .blade_angle = 48, .blade_droop = 0, .seek_light = 0, .colour = rgb(0x42603f)},
        {.name = "Spruce needles", .organ = needled_shoot, .density = 6, .flatness = 0.8F, .lift = -0.4F, .lasts = true, .side_shoots = 8, .zigzag = 3,
         .blades = 1500, .bare = 0.03F, .blade_length = 0.02F, .blade_width = 0.07F, .blade_droop = 0, .seek_light = 0, .colour = rgb(0x2f4a28)},
        {.name = "Fir needles, in ranks", .organ = needled_shoot, .density = 6, .flatness = 1, .lift = 0, .lasts = true, .side_shoots = 8, .zigzag = 2, .arrangement = two_ranked,
         .blades = 1000, .bare = 0.03F, .blade_length = 0.025F, .blade_width = 0.09F, .blade_angle = 68, .blade_droop = 0, .seek_light = 0.9F, .colour = rgb(0x2c4c2c)},
        {.name = "Larch rosettes", .organ = needled_shoot, .lift = -0.6F, .thickness = 0.004F, .zigzag = 5,
         .blades = 1200, .bundle = 25, .bare = 0.05F, .blade_length = 0.028F, .blade_width = 0.035F, .blade_angle = 85, .blade_droop = 0, .seek_light = 0, .colour = rgb(0x62853a)},
        {.name = "Scale sprays", .density = 6, .flatness = 0.9F, .lift = -0.3F, .lasts = true, .length = 0.35F, .thickness = 0.004F, .side_shoots = 2, .zigzag = 6, .arch = 25, .arrangement = two_ranked,
         .blades = 14, .bare = 0.1F, .blade_length = 0.13F, .blade_width = 0.7F, .blade_angle = 42, .blade_droop = 0.1F, .seek_light = 0.8F, .shape = LeafShape::scale_spray, .colour = rgb(0x40602a)},
        {.name = "Palm fronds", .organ = frond, .density = 0, .at_tips = 26, .least_level = 0, .most_level = 0, .thickest = 2, .least_light = 0, .angle = 58, .angle_spread = 52, .flatness = 0, .lift = 0,
         .lasts = true, .length = 4.4F, .thickness = 0.08F, .side_shoots = 0, .zigzag = 1, .arch = 70, .arrangement = two_ranked,
         .blades = 190, .blade_length = 0.95F, .blade_width = 0.055F, .blade_angle = 62, .blade_droop = 0.3F, .seek_light = 0.8F, .wear = 0.08F},
        {.name = "Spines", .organ = needled_shoot, .density = 12, .least_level = 0, .least_light = 0, .angle = 80, .flatness = 0, .lift = 0, .lasts = true, .length = 0.008F, .side_shoots = 0,
         .blades = 3, .blade_length = 0.05F, .blade_width = 0.04F, .blade_angle = 60, .blade_droop = 0, .seek_light = 0, .colour = rgb(0xcfc4a4)},
        {.name = "Ivy", .bearer = Bearer::ivy, .density = 11, .least_light = 0, .highest = 0.45F, .angle = 55, .angle_spread = 30, .flatness = 0.9F, .lift = 0, .lasts = true,
         .length = 0.2F, .thickness = 0.004F, .side_shoots = 1, .arch = 25, .arrangement = two_ranked, .blades = 7, .bare = 0.1F, .blade_length = 0.062F, .blade_width = 1.15F,
         .blade_angle = 70, .blade_droop = -0.1F, .seek_light = 0.8F, .wear = 0.05F, .shape = LeafShape::ivy, .colour = rgb(0x27401e)},
        {.name = "Lianas", .bearer = Bearer::lianas, .vines = 24, .density = 5, .least_light = 0, .lowest = 0.25F, .angle = 60, .flatness = 0, .lift = -0.6F, .lasts = true,
         .length = 0.25F, .thickness = 0.004F, .side_shoots = 1, .blades = 6, .blade_length = 0.09F, .blade_width = 0.8F, .blade_droop = 0.5F, .shape = LeafShape::heart, .colour = rgb(0x3c5c26)},
        {.name = "Blossom", .organ = flower, .density = 14, .least_light = 0.1F, .angle = 70, .flatness = 0, .lift = 0.5F, .falls = 0.26F, .length = 0.04F, .thickness = 0.002F, .side_shoots = 0,
         .blades = 6, .bare = 0.4F, .blade_length = 0.038F, .blade_width = 1, .blade_angle = 80, .blade_droop = 0, .seek_light = 0, .colour = rgb(0xf8e4e8), .second_colour = rgb(0xd8c050)},
        {.name = "Fruit", .organ = fruit, .density = 0.5F, .at_tips = 0, .angle = 80, .lift = -6, .appears = 0.2F, .falls = 0.85F, .length = 0.035F, .thickness = 0.003F, .side_shoots = 0,
         .blades = 1, .blade_length = 0.068F, .blade_width = 1.12F, .blade_angle = 8, .blade_droop = 0, .seek_light = 0, .taper = 0.15F, .colour = rgb(0xb0261e), .second_colour = rgb(0xc2b046)},
        {.name = "Berries", .organ = fruit, .density = 1.5F, .angle = 80, .lift = -2, .appears = 0.2F, .length = 0.06F, .thickness = 0.002F, .side_shoots = 5,
         .blades = 16, .bare = 0.6F, .blade_length = 0.011F, .blade_width = 1, .blade_droop = 0, .seek_light = 0, .colour = rgb(0xc42a16), .second_colour = rgb(0xd85a1c)},
        {.name = "Cones", .organ = cone, .density = 0.4F, .at_tips = 0, .reach = 0.8F, .least_light = 0.35F, .lowest = 0.5F, .angle = 80, .lift = -5, .lasts = true, .length = 0.012F, .side_shoots = 0,
         .blades = 1, .blade_length = 0.12F, .blade_width = 0.27F, .blade_angle = 5, .blade_droop = 0, .seek_light = 0, .taper = 0.35F, .colour = rgb(0x946a44), .second_colour = rgb(0x3a2718)},
        {.name = "Catkins", .organ = cone, .density = 3, .reach = 0.6F, .lift = -8, .falls = 0.3F, .length = 0.012F, .thickness = 0.002F, .side_shoots = 0,
         .blades = 2, .bare = 0.9F, .blade_length = 0.06F, .blade_width = 0.12F, .blade_angle = 22, .blade_droop = 0, .seek_light = 0, .colour = rgb(0xb8a248), .second_colour = rgb(0x6a4a24)},
    };
    // clang-format on
    return all;
}

Layer with_documents_leaf(const Document& document, Layer layer) {
    if (const std::optional<LeafKeys>& keys = descriptor_of(document.generator).leaf_keys) {
        const auto value = [&](std::string_view key) {
            return as_number(param_at(key).get(document));
        };
        layer.blades = std::abs(round_to_int(value(keys->count) * value(keys->quality)));
        layer.blade_length = value(keys->length) / std::sqrt(value(keys->quality));
        layer.blade_width = value(keys->width);
        layer.seek_light = value(keys->seek_light);
    }
    layer.blade_length *= document.leaf.size;
    layer.blade_width *= document.leaf.width;
    return layer;
}

Document with_layer(Document document, Layer layer) {
    while (std::ranges::count(document.layers, layer.seed, &Layer::seed) > 0)
        layer.seed = layer.seed % 1'000'000 + 1;
    if (is_foliage_of_tree(layer) && main_layer(document.layers) < 0)
        give_sizes_to_leaf(layer, document);
    document.layers.push_back(std::move(layer));
    return document;
}

Document with_copy_of_layer(const Document& document, int index) {
    Layer copy = document.layers[index];
    copy.name += " copy";
    if (index == main_layer(document.layers)) {
        copy = with_documents_leaf(document, copy);
        copy.shape = document.leaf.shape;
        copy.image = document.leaf.image;
        copy.colour = document.leaf.colour;
        copy.second_colour = document.leaf.autumn_colour;
        copy.lasts = copy.lasts || document.leaf.evergreen;
    }
    Document result = with_layer(document, copy);
    // The generator's rows allow more than a layer's own.
    for (const char* key : {"blades", "blade_length", "blade_width"}) {
        const Param row = *document_table().find(
            fmt::format("layers.{}.{}", document.layers.size(), key), result);
        row.set(result, nearest_allowed(row, as_number(row.get(result))));
    }
    return result;
}

}  // namespace tw
