#include "core/document/explore/layer_edits.h"

#include <fmt/format.h>

namespace tw {
namespace {

LayerGroup renumbered(Layers layers, std::span<const int> kept) {
    LayerGroup group;
    for (const int index : kept) {
        const auto carrier = std::ranges::find(kept, layers[index].on);
        group.push_back(layers[index]);
        group.back().on =
            carrier == kept.end() ? kTheWood : static_cast<int>(carrier - kept.begin());
    }
    return group;
}

std::string unused_name(Layers layers, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; std::ranges::count(layers, name, &Layer::name) > 0; ++number)
        name = fmt::format("{} {}", wanted, number);
    return name;
}

// The leaf keeps the ready-made form, fold and curl. The shapes from `needles` to `frond` show a
// whole shoot, so they are not taken for one leaf.
void take_look(const Layer& plain, Layer& leaf) {
    const LeafLook own = std::exchange(leaf.look, plain.look);
    leaf.lasts = plain.lasts;
    leaf.look.size = leaf.look.width = 1;
    leaf.look.sprig = 1;
    leaf.look.form = own.form;
    leaf.look.fold = own.fold;
    leaf.look.curl = own.curl;
    if (own.shape == LeafShape::scale_spray) leaf.look.stalk = 0;
    if (own.shape == LeafShape::scale_spray ||
        (leaf.look.shape >= LeafShape::needles && leaf.look.shape <= LeafShape::frond))
        leaf.look.shape = own.shape;
}

// What was made for a tree's twigs would find no place on a plant that has only a few stems.
void fit_to_stems(const Trunkless& plant, OnWood& wood) {
    wood.least_level = 0;
    wood.thickest = std::max(wood.thickest, 2 * plant.thickness);
    wood.least_light = wood.lowest = 0;
}

void append(LayerGroup group, int on, std::vector<Layer>& layers) {
    const auto start = static_cast<int>(layers.size());
    for (Layer& layer : group) {
        layer.on = layer.on == kTheWood ? on : start + layer.on;
        const auto shares_seed = [&](const Layer& other) {
            return other.on == layer.on && other.seed == layer.seed;
        };
        while (std::ranges::any_of(layers, shares_seed)) layer.seed = layer.seed % 1'000'000 + 1;
        layer.name = unused_name(layers, layer.name);
        layers.push_back(layer);
    }
}

}  // namespace

void fit_to_climber(OnWood& wood) {
    wood.least_level = 0;
    wood.most_level = 255;
    wood.reach = kMostPlace;
    wood.least_light = wood.lowest = wood.levelling = 0;
}

Document with_group(Document document, LayerGroup group, int on) {
    assert(!group.empty() && on < std::ssize(document.layers));
    Layer& first = group[0];
    Layer& organ = group[first_organ_of(group, 0)];
    if (document.is_climber() && on == kTheWood && first.wood.bearer != Bearer::generator) {
        // A vine's leaves are the climber's own, and no second climber upon it.
        if (first.wood.has_vines()) first.wood.highest = 1;
        first.wood.bearer = Bearer::tree;
        fit_to_climber(first.wood);
    }
    const bool is_foliage = on == kTheWood && is_green(organ.organ.kind) && !first.wood.has_vines();
    if (const int leaf = leaf_layer_of(document.layers); is_foliage && first.has_stalk() &&
                                                         leaf != kNoLayer &&
                                                         is_plain_leaf(document.layers, leaf)) {
        take_look(document.layers[leaf], organ);
        document = without_layer(std::move(document), leaf);
    }
    if (is_foliage && leaf_layer_of(document.layers) == kNoLayer) organ.name = kLeafName;
    first.is_canopy = is_foliage && std::ranges::none_of(document.layers, &Layer::is_canopy);
    if (is_trunkless(document) && on == kTheWood) fit_to_stems(document.trunkless, first.wood);
    append(std::move(group), on, document.layers);
    return document;
}

LayerGroup taken_from(Layers layers, int index) {
    return renumbered(layers, group_of(layers, index));
}

Document with_copy_of(Document document, int index) {
    LayerGroup copy = taken_from(document.layers, index);
    copy[0].is_canopy = false;
    append(std::move(copy), document.layers[index].on, document.layers);
    return document;
}

Document without_layer(Document document, int index) {
    const std::vector<int> gone = group_of(document.layers, index);
    std::vector<int> kept;
    for (int other = 0; other < std::ssize(document.layers); ++other) {
        if (std::ranges::count(gone, other) == 0) kept.push_back(other);
    }
    document.layers = renumbered(document.layers, kept);
    return document;
}

}  // namespace tw
