#include "core/tree/added_layers.h"

#include "core/document/season.h"
#include "core/structure/buds/placing.h"

namespace tw {
namespace {

// From its foot to the end of its furthest organ.
float reach_of_layer(Layers layers, int index) {
    float carried = 0;
    for (int other = index + 1; other < std::ssize(layers); ++other) {
        if (layers[other].on == index) carried = std::max(carried, reach_of_layer(layers, other));
    }
    const Layer& layer = layers[index];
    return carried + (layer.has_stalk() ? layer.stalk.length : 0) +
           (layer.has_organ() ? layer.organ.length : 0);
}

void thin_to_plant(const Skeleton& plant, int index, Document& document) {
    // How many times the squares of their reaches may cover a ball around the plant.
    constexpr float kDepthOfLeaves = 12;
    constexpr float kDepthOfFlowers = 1.5F;
    constexpr float kAlways = 60;
    const BudRule rule = bud_rule(document.layers, index);
    const float room = 2 * kTau * square(plant.bounds.radius()) /
                       square(reach_of_layer(document.layers, index) + 1e-3F);
    const float most =
        std::max(kAlways, room * (is_green(rule.organ) ? kDepthOfLeaves : kDepthOfFlowers));
    const float share = most / std::max(static_cast<float>(most_placements(plant, rule)), most);
    document.layers[index].wood.density *= share;
    document.layers[index].wood.tip_share *= share;
}

}  // namespace

Document with_layer_in_view(Document document, int layer, const Skeleton& plant) {
    constexpr float kAtItsBest = 0.55F;  // Of the way through its calendar.
    if (document.layers[layer].is_on(Bearer::tree)) thin_to_plant(plant, layer, document);
    const int organ = first_organ_of(document.layers, layer);
    const OrganKind kind = document.layers[organ].organ.kind;
    const Calendar calendar = calendar_of(document.layers, organ);
    const Season now = season_of(kind, calendar, document.season);
    const bool shows = is_green(kind) || is_turned(kind)
                           ? now.kept > 0.5F
                           : now.kept > 0.5F && now.open > 0.5F && now.autumn < 0.1F;
    if (!shows) document.season = mix(calendar.appears, calendar.falls, kAtItsBest);
    return document;
}

}  // namespace tw
