#include "core/document/layers.h"

namespace tw {

Layer generators_leaves() {
    return {.name = kLeafName, .is_canopy = true, .wood = {.bearer = Bearer::generator}};
}

int root_of(Layers layers, int index) {
    assert(layers[index].on < index);
    return layers[index].on == kTheWood ? index : root_of(layers, layers[index].on);
}

std::vector<int> group_of(Layers layers, int index) {
    std::vector<int> group{index};
    for (int other = index + 1; other < std::ssize(layers); ++other) {
        if (std::ranges::count(group, layers[other].on) > 0) group.push_back(other);
    }
    return group;
}

int first_organ_of(Layers layers, int index) {
    for (const int member : group_of(layers, index)) {
        if (layers[member].has_organ()) return member;
    }
    return index;
}

int leaf_layer_of(Layers layers) {
    int index = static_cast<int>(layers.size()) - 1;
    while (index != kNoLayer && layers[index].name != kLeafName) --index;
    return index;
}

const Layer& leaf_of(Layers layers) {
    static const Layer kUsual = generators_leaves();
    const int index = leaf_layer_of(layers);
    return index == kNoLayer ? kUsual : layers[index];
}

bool is_plain_leaf(Layers layers, int index) {
    const Layer& layer = layers[index];
    return layer.is_on(Bearer::generator) && !layer.has_stalk() &&
           layer.organ.kind == OrganKind::leaf &&
           std::ranges::none_of(
               layers, [&](const Layer& other) { return other.on == index && other.shown; });
}

Calendar calendar_of(Layers layers, int index) {
    const Layer& layer = layers[index];
    const Calendar below =
        layer.on == kTheWood ? Calendar{0, 1, false} : calendar_of(layers, layer.on);
    return {std::max(below.appears, layer.appears), std::min(below.falls, layer.falls),
            below.lasts || layer.lasts};
}

}  // namespace tw
