#include "core/foliage/organ.h"

#include "core/base/params/values.h"
#include "core/document/explore/ready_layers.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"

namespace tw {
namespace {

// A change to any of these must not make the organs again.
Layer without_placing(Layer layer) {
    const Layer usual;
    for (const auto field : {&Layer::density, &Layer::thickest, &Layer::reach, &Layer::least_light,
                             &Layer::lowest, &Layer::highest, &Layer::angle, &Layer::angle_spread,
                             &Layer::lift, &Layer::levelling, &Layer::appears, &Layer::falls})
        layer.*field = usual.*field;
    for (const auto field :
         {&Layer::at_tips, &Layer::least_level, &Layer::most_level, &Layer::vines})
        layer.*field = usual.*field;
    layer.name.clear();
    layer.shown = true;
    return layer;
}

LeafLook own_look(const Layer& layer) {
    LeafLook look{.shape = layer.shape,
                  .colour = layer.colour,
                  .autumn_colour = layer.second_colour,
                  .form = LeafForm::folded_card,
                  .resolution = 512,
                  .image = layer.image,
                  .stalk_at = layer.stalk_at,
                  .fit = true};
    if (layer.shape == LeafShape::scale_spray) look.stalk = 0;
    if (layer.organ >= Organ::fruit) look.variation = 0.1F;
    if (layer.organ != Organ::flower) return look;
    look.shape = LeafShape::blossom;
    look.stalk = 0;
    look.vein_colour = layer.second_colour;
    look.variation = 0.1F;
    look.fold = 22;
    look.curl = -55;
    look.resolution = layer.image.empty() ? 128 : 256;
    return look;
}

// Flowers open quickly and are soon gone. Fruit swells and then ripens, which is its autumn.
Season life_of(Organ organ, float year) {
    if (organ == Organ::flower)
        return {mix(0.3F, 1.F, smoothstep(0, 0.25F, year)), smoothstep(1, 0.65F, year), 0, 0};
    return {mix(0.2F, 1.F, smoothstep(0, 0.5F, year)), smoothstep(1, 0.75F, year), 0,
            smoothstep(0.25F, 0.6F, year)};
}

}  // namespace

bool OrganSpec::looks_like(const OrganSpec& other) const {
    const auto unshaped = [](LeafLook own) {
        own.fold = own.curl = 0;
        return own;
    };
    return layer.organ == other.layer.organ && layer.wear == other.layer.wear &&
           layer.mesh == other.layer.mesh && twig_colour == other.twig_colour &&
           unshaped(look) == unshaped(other.look) && life.spring == other.life.spring &&
           life.autumn == other.life.autumn;
}

bool is_cut_out(const OrganSpec& spec) {
    const Organ organ = spec.layer.organ;
    return organ < Organ::fruit && !spec.bears_berries() &&
           (organ == Organ::leafy_shoot || organ == Organ::flower || !spec.look.image.empty() ||
            (organ == Organ::frond && spec.look.lobes > 0));
}

OrganSpec organ_of(const Document& document, int layer) {
    const Layer& own = document.layers[layer];
    OrganSpec spec{without_placing(own), own_look(own)};
    if (layer == main_layer(document.layers)) {
        spec = {with_documents_leaf(document, spec.layer), document.leaf};
        if (const std::optional<LeafKeys>& keys = descriptor_of(document.generator).leaf_keys)
            spec.gap =
                std::max(as_number(param_at(keys->gap).get(document)) - document.leaf.stalk, 0.F);
    }
    spec.twig_colour = document.bark.twig_colour;
    LeafLook& look = spec.look;
    if (own.organ != Organ::leafy_shoot || !look.image.empty() || !look.mesh.empty() ||
        spec.bears_berries() || descriptor_of(document.generator).leaves_a_card != nullptr)
        look.sprig = 1;
    if (!look.fit || look.image.empty()) look.width = 1;
    look.size = look.gloss = look.translucency = 1;  // Applied elsewhere.
    look.evergreen = look.evergreen || own.lasts;

    const float year = (document.season - own.appears) / std::max(own.falls - own.appears, 1e-6F);
    spec.year = look.evergreen ? 0 : saturate(year);
    if (is_green(own.organ)) {
        spec.life = season_of({.season = spec.year, .leaf = look});
    } else {
        spec.life = look.evergreen ? Season{1, 1, 0, 1} : life_of(own.organ, spec.year);
        look.evergreen = true;  // A petal does not take a leaf's colours.
    }
    if (year < 0 && !own.lasts && !(is_green(own.organ) && look.evergreen)) spec.life.kept = 0;
    return spec;
}

}  // namespace tw
