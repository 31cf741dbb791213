#include "core/foliage/organ_maker.h"

#include <bit>

#include "core/base/limits.h"
#include "core/foliage/own_organ.h"
#include "core/foliage/shoot_cards.h"

namespace tw {
namespace {

Forms stem_forms(const OrganSpec& spec, const Shoot& shoot) {
    constexpr float kGrainInDiameters = 10;
    Forms forms;
    for (const Forms::Index form : {Forms::kModelled, Forms::kPlain, Forms::kLightest})
        forms.chain.at(form) = {Prototypes::kTwigBark,
                                {.is_two_sided = form == Forms::kLightest},
                                std::make_shared<Mesh>(stem_mesh(spec, shoot, form))};
    forms.chain[Forms::kLastResort] = forms.chain[Forms::kLightest];
    forms.chain[Forms::kLastResort].mesh =
        std::make_shared<Mesh>(stem_mesh(spec, {.axes = {shoot.axes[0]}}, Forms::kLightest));
    forms.solid = forms.chain[Forms::kPlain];
    forms.reach = spec.layer.length;
    forms.grain = kGrainInDiameters * spec.layer.thickness;
    return forms;
}

Forms blade_forms(const OrganSpec& spec, const Shoot& shoot, BladeModel model) {
    const RenderState state{
        .is_two_sided = spec.layer.organ < Organ::fruit && !spec.bears_berries(),
        .alpha_test = is_cut_out(spec)};
    Forms forms;
    for (const Forms::Index form : {Forms::kModelled, Forms::kPlain, Forms::kLightest})
        forms.chain.at(form) = {
            0, state,
            std::make_shared<Mesh>(
                blade_mesh(spec, shoot, form,
                           spec.look.form == LeafForm::outline ? model : BladeModel{model.mesh}))};
    forms.solid = {0, state, std::make_shared<Mesh>(blade_mesh(spec, shoot, Forms::kPlain, model))};
    forms.reach = reach_of(*forms.chain[0].mesh);
    // A needle's plain form is crude sooner than a leaf's.
    forms.grain = spec.layer.blade_length * (spec.layer.organ == Organ::needled_shoot ? 2.F : 1.F);
    return forms;
}

void add_cards(const OrganSpec& spec, std::span<const Shoot> shoots, const PrototypeInputs& inputs,
               Prototypes& made) {
    const ShootCards cards(spec, shoots, inputs.model);
    const auto side =
        static_cast<int>(std::bit_floor<unsigned>(std::clamp(spec.look.resolution / 4, 16, 256)));
    made.materials.push_back(inputs.is_textured ? cards.bake(made.own.material, side) : Material{});
    made.materials.back().name = "shoot_";
    for (OrganPiece& piece : made.pieces) {
        if (!piece.is_stem)
            piece.forms.chain[Forms::kLightest] = {
                1, kCutOutState, std::make_shared<Mesh>(cards.mesh(piece.variant))};
    }
}

// Gives the pieces that wear one material their last resort: cards, unless they are as light.
void add_last_resort(MaterialIndex worn, Prototypes& made) {
    constexpr std::size_t kCardTriangles = 6;
    // Organs that need it are many and small, and it is baked whenever a slider changes them.
    constexpr int kTileSide = 32;
    std::vector<Forms*> pieces;
    std::vector<Form> pictured;
    bool is_heavy = false;
    for (OrganPiece& piece : made.pieces) {
        if (piece.forms.solid.material != worn) continue;
        std::array<Form, Forms::kCount>& chain = piece.forms.chain;
        chain[Forms::kLastResort] = chain[Forms::kLightest];
        is_heavy = is_heavy || chain[Forms::kLightest].mesh->triangle_count() > kCardTriangles;
        pieces.push_back(&piece.forms);
        pictured.push_back(chain[Forms::kPlain]);
    }
    if (!is_heavy) return;
    const ShootCards cards(pictured);
    const Material own = made.materials[worn];
    made.materials.push_back(own.colour ? cards.bake(own, kTileSide) : Material{});
    made.materials.back().name = "card_" + own.name;
    for (std::size_t variant = 0; variant < pieces.size(); ++variant)
        pieces[variant]->chain[Forms::kLastResort] = {
            static_cast<MaterialIndex>(made.materials.size() - 1), kCutOutState,
            std::make_shared<Mesh>(cards.mesh(variant))};
}

std::shared_ptr<const Prototypes> with_last_resorts(const std::shared_ptr<Prototypes>& made) {
    for (std::size_t worn = 0, count = made->materials.size(); worn < count; ++worn)
        add_last_resort(worn, *made);
    return made;
}

void generate_organs(const PrototypeInputs& inputs, const Prototypes* earlier, Prototypes& made) {
    constexpr int kVariants = 3;
    constexpr int kLeastForCards = 4;  // With fewer blades, cards would be no lighter.
    constexpr float kOfItsRectangle = 0.35F;
    OrganSpec spec = made.spec;
    Layer& layer = spec.layer;
    if (inputs.is_textured || spec.look.form == LeafForm::outline || !spec.look.image.empty()) {
        const FileReport of_mesh = made.own.report;
        made.own =
            earlier != nullptr && earlier->own.material.colour && earlier->spec.looks_like(spec)
                ? earlier->own
                : make_organ_material(spec, inputs.model != nullptr || spec.bears_berries(),
                                      inputs.images);
        made.own.report.add(of_mesh);
    }
    if (made.own.proportions)
        layer.blade_width = *made.own.proportions * (1 + spec.look.stalk) * spec.look.width;
    made.variants = kVariants;
    made.materials = {made.own.material};
    const int blades = is_green(layer.organ) ? layer.blades : 0;
    made.shade = kOfItsRectangle * static_cast<float>(blades) * square(layer.blade_length) *
                 layer.blade_width;
    std::array<Shoot, kVariants> shoots;
    for (int variant = 0; variant < kVariants; ++variant) {
        const Shoot& shoot = shoots.at(variant) = grow_shoot(spec, variant);
        made.pieces.push_back({variant, true, stem_forms(spec, shoot)});
        made.pieces.push_back(
            {variant, false,
             blade_forms(spec, shoot,
                         {inputs.model, made.own.outline ? &*made.own.outline : nullptr}),
             blades * spec.look.sprig});
    }
    if (is_shoot(layer.organ) && layer.blades >= (inputs.model != nullptr ? 1 : kLeastForCards))
        add_cards(spec, shoots, inputs, made);
}

}  // namespace

Result<std::shared_ptr<const Prototypes>> make_prototypes(const OrganSpec& spec,
                                                          const PrototypeInputs& inputs,
                                                          const Prototypes* earlier) {
    constexpr std::size_t kUsualBladeTriangles = 16;
    constexpr std::size_t kFruitTriangles = 320;
    const auto made = std::make_shared<Prototypes>(Prototypes{spec});
    if (!spec.layer.mesh.empty()) {
        const Result<> read = read_own_organ(*made);
        if (read) return with_last_resorts(made);
        made->own.report.faults = {fmt::format("a layer's mesh: {}", read.error().message)};
    }
    const std::size_t each = inputs.model != nullptr ? inputs.model->triangle_count()
                             : spec.layer.organ >= Organ::fruit || spec.bears_berries()
                                 ? kFruitTriangles
                                 : kUsualBladeTriangles;
    if (Result<> fits = check_limit(kOrganLimit, each * spec.layer.blades); !fits)
        return fits.error();
    generate_organs(inputs, earlier, *made);
    return with_last_resorts(made);
}

}  // namespace tw
