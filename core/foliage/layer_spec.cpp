#include "core/foliage/layer_spec.h"

#include "core/document/generators/registry.h"
#include "core/foliage/blades/margin.h"

namespace tw {
namespace {

LeafLook look_of(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    LeafLook look = layer.look;
    const auto generators_count = descriptor_of(document.generator).leaves_a_card;
    if (is_plain_leaf(document.layers, index) && generators_count != nullptr)
        look.sprig = generators_count(document);
    if (layer.organ.kind != OrganKind::leaf || !look.image.empty() || !look.mesh.empty() ||
        look.form == LeafForm::berry)
        look.sprig = 1;
    if (layer.organ.kind == OrganKind::flower) look.stalk = 0;
    if (layer.is_built_flower() || is_fleshy(layer.organ.kind)) look.form = LeafForm::folded_card;
    // The tree takes these two from the document, so a change to them must not change the spec.
    look.gloss = look.translucency = 0;
    return look;
}

// Their width, in their lengths.
float mean_proportions(std::span<const Scan> scans) {
    float sum = 0;
    for (const Scan& scan : scans)
        sum += static_cast<float>(scan.colour.width) / static_cast<float>(scan.colour.height);
    return sum / static_cast<float>(scans.size());
}

bool is_on_ground(const Document& document, const Layer& carrier) {
    constexpr float kStub = 0.05F;  // The height of a plant whose layers are all of it, in metres.
    return is_trunkless(document) && document.trunkless.height < kStub && carrier.on == kTheWood &&
           !carrier.has_stalk() && carrier.wood.at_tips == 1 && carrier.wood.lift >= 0;
}

LayerSpec spec_of_layer(const Document& document, int index, const Assets& assets) {
    const Layers layers = document.layers;
    const Layer& layer = layers[index];
    const auto carried = std::ranges::find(layers, index, &Layer::on);
    LayerSpec spec{
        .seed = layer.seed,
        // Each Vigour then has as many.
        .variants = layer.on != kTheWood         ? 1
                    : layer.wood.long_in_sun > 0 ? layer.variants / 3 * 3
                                                 : layer.variants,
        .place = layer.place,
        .stalk = layer.stalk,
        .branching = carried == layers.end() ? Arrangement::alternate : carried->place.arrangement,
        .flatness = layer.flatness,
        .long_in_sun = layer.on == kTheWood ? layer.wood.long_in_sun : 0,
        .organ = layer.organ,
        .bears = layers[first_organ_of(layers, index)].organ.kind,
        .look = look_of(document, index),
        .life = season_of(layer.organ.kind, calendar_of(layers, index), document.season),
        .twig_colour = document.bark.twig_colour,
        .is_plain = is_plain_leaf(layers, index),
        .hangs = layers[root_of(layers, index)].wood.lift < -1,
        .assets = assets.layers.at(index).contents};
    if (spec.is_plain) spec.organ = {.length = 1, .width = 1};
    if (layer.on != kTheWood && layer.place.arrangement == Arrangement::rosette) {
        const Trunkless factors = layer_factors_of(document);
        spec.place.angle *= factors.openness;
        spec.rests = is_on_ground(document, layers[layer.on]);
        if (is_green(spec.bears))
            spec.place.count = round_to_int(static_cast<float>(layer.place.count) * factors.leaves);
    }
    if (spec.is_fitted())
        spec.organ.width =
            mean_proportions(spec.assets->scans) * (spec.is_pictured() ? 1 + spec.look.stalk : 1);
    if (spec.is_drawn() && !spec.is_plain && spec.look.sprig == 1)
        spec.organ.width = 2 * drawn_margin(spec.look).half_width();
    spec.organ.length *= layer.look.size;
    spec.organ.width *= layer.look.width;
    return spec;
}

}  // namespace

bool LayerSpec::has_textures_of(const LayerSpec& other) const {
    const auto painted = [](const LayerSpec& spec) {
        LeafLook own = spec.look;
        own.fold = own.curl = own.waves = own.roll = own.size = own.width = 0;
        return std::tuple(own, spec.organ.kind, spec.organ.wear, spec.organ.flower,
                          spec.organ.heart, spec.organ.cup, spec.twig_colour, spec.life.spring,
                          spec.life.autumn, spec.is_plain, spec.has_green_foot, spec.assets);
    };
    return painted(*this) == painted(other);
}

std::vector<int> shown_group_of(Layers layers, int index) {
    std::vector<int> group{index};
    for (const int member : group_of(layers, index)) {
        if (layers[member].shown && std::ranges::count(group, layers[member].on) > 0)
            group.push_back(member);
    }
    return group;
}

GroupSpec spec_of_group(const Document& document, std::span<const int> group,
                        const Assets& assets) {
    GroupSpec specs;
    for (const int index : group) {
        LayerSpec spec = spec_of_layer(document, index, assets);
        if (!specs.empty()) {
            spec.on = static_cast<int>(std::ranges::find(group, document.layers[index].on) -
                                       group.begin());
            LayerSpec& carrier = specs.at(spec.on);
            // Crossed pairs on a green stalk are a leafy shoot, as lavender's is, and no frond.
            const bool is_shoot = carrier.stalk.kind == StalkKind::green &&
                                  spec.place.arrangement == Arrangement::opposite;
            spec.has_midrib = spec.organ.kind == OrganKind::leaflet && !spec.has_stalk() &&
                              !is_shoot && carrier.has_stalk() &&
                              carrier.stalk.kind != StalkKind::twig &&
                              !std::exchange(carrier.is_midrib, true);
            spec.has_green_foot = spec.has_midrib && carrier.stalk.has_sheath &&
                                  carrier.stalk.kind == StalkKind::green;
        }
        specs.push_back(std::move(spec));
    }
    // A soft stalk stays for as long as any organ on it or above it, and a twig all year.
    std::vector<std::optional<float>> kept(specs.size());
    for (std::size_t member = specs.size(); member-- > 0;) {
        LayerSpec& spec = specs[member];
        if (spec.has_organ()) kept[member] = std::max(kept[member].value_or(0), spec.life.kept);
        if (spec.stalk.kind == StalkKind::twig) kept[member] = 1;
        spec.stalks_kept = kept[member].value_or(spec.life.kept > 0 ? 1 : 0);
        if (!spec.has_organ()) spec.life = {};
        if (spec.on != kTheWood && (kept[member] || spec.has_stalk()))
            kept[spec.on] = std::max(kept[spec.on].value_or(0), spec.stalks_kept);
    }
    return specs;
}

}  // namespace tw
