#include "core/tree/layer_builder.h"

#include "core/base/geometry/flat_part.h"
#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/document/generators/registry.h"
#include "core/foliage/footing.h"
#include "core/foliage/trimming.h"
#include "core/structure/buds/placing.h"

namespace tw {
namespace {

using Placements = std::shared_ptr<Buffer<Placement>>;

// The edge of the shade is soft, so that no shell shows. The bits are not those of rank or colour.
bool has_light(const Placement& organ, float light, float least) {
    const float draw = unit_field(derive(organ.random_bits, 0), 0);
    return light >= least * mix(0.6F, 1.4F, draw);
}

// The generator may give some twigs fewer of the main layer's shoots.
void thin_as_generator_asks(const Tree& tree, Buffer<Placement>& shoots) {
    const std::optional<LeafKeys>& keys = descriptor_of(tree.document.generator).leaf_keys;
    if (!keys) return;
    const Buffer<Stem>& stems = tree.skeleton->stems;
    std::erase_if(shoots, [&](const Placement& shoot) {
        const Stem& stem = stems[anchor_stem(shoot.anchor)];
        return stem.parent != kNoStem &&
               unit_field(derive(shoot.random_bits, 0), 1) >
                   keys->share_at(tree.document, stem.attachment / stems[stem.parent].span);
    });
}

// Of a material's name, by which importers tell what it is.
const char* last_word(const Prototypes& organ, MaterialIndex material) {
    const auto is_stems = [&](const OrganPiece& piece) {
        return piece.is_stem && piece.forms.solid.material == material;
    };
    if (std::ranges::any_of(organ.pieces, is_stems)) return "twig_bark";
    if (is_green(organ.spec.layer.organ)) return "leaves";
    return organ.spec.layer.organ == Organ::flower ? "blossom" : "fruit";
}

Box extent_of(const Prototypes& organ) {
    Box box;
    for (const OrganPiece& piece : organ.pieces)
        box.add(piece.forms.chain[Forms::kModelled].mesh->bounds());
    return box;
}

// A clipped face is leafy even where it looks at the ground.
void shed_in_shade(const Tree& tree, const Occlusion& shade, const Layer& layer, float reach,
                   Buffer<Placement>& organs) {
    const bool keeps_shell = is_foliage_of_tree(layer) && tree.environment->has_crown();
    const auto is_kept = [&](const Placement& organ) {
        return has_light(organ, shade.openness_at(organ.position), layer.least_light) ||
               (keeps_shell && std::abs(tree.environment->crown_distance(organ.position)) <= reach);
    };
    std::vector<std::uint8_t> kept(organs.size());
    for_each_chunk(organs.size(), 4096, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) kept[i] = is_kept(organs[i]) ? 1 : 0;
    });
    std::size_t count = 0;
    for (std::size_t i = 0; i < organs.size(); count += kept[i++]) organs[count] = organs[i];
    organs.resize(count);
}

std::vector<Placements> by_variant(const Buffer<Placement>& all, int variants, float kept) {
    std::vector<Placements> lists(variants);
    for (Placements& list : lists) {
        list = std::make_shared<Buffer<Placement>>();
        list->reserve(all.size() / lists.size() * 9 / 8);
    }
    for (const Placement& organ : all) {
        if (leaf_rank(organ) < kept)
            lists.at((organ.random_bits >> 12U) % static_cast<std::uint32_t>(variants))
                ->push_back(organ);
    }
    return lists;
}

}  // namespace

Result<> LayerBuilder::make_organs(const Document& document, const PrototypeInputs& inputs,
                                   bool afresh) {
    const std::vector<std::shared_ptr<const Prototypes>> earlier = std::exchange(prototypes_, {});
    for (int layer = 0; layer < std::ssize(document.layers); ++layer) {
        const OrganSpec spec = organ_of(document, layer);
        const bool is_main = layer == main_layer(document.layers);
        const bool reads_files =
            !spec.look.image.empty() || !spec.look.mesh.empty() || !spec.layer.mesh.empty();
        const Prototypes* before = layer < std::ssize(earlier) && !(afresh && reads_files)
                                       ? earlier[layer].get()
                                       : nullptr;
        if (before != nullptr && before->spec == spec) {
            prototypes_.push_back(earlier[layer]);
            continue;
        }
        const auto made = make_prototypes(
            spec, {inputs.is_textured, is_main ? inputs.model : nullptr, inputs.images}, before);
        if (!made) return fail("layers.{}: {}", layer, made.error().message);
        prototypes_.push_back(*made);
    }
    return {};
}

void LayerBuilder::list_materials(Tree& tree) {
    materials_.clear();
    twig_bark_ = tree.roles.twigs;
    for (std::size_t layer = 0; layer < prototypes_.size(); ++layer) {
        const Prototypes& organ = *prototypes_[layer];
        const bool is_main = static_cast<int>(layer) == main_layer(tree.document.layers);
        std::vector<MaterialIndex>& indices = materials_.emplace_back();
        for (Material material : organ.materials) {
            material.name = (is_main ? "" : fmt::format("layer{}_", layer)) + material.name +
                            last_word(organ, indices.size());
            const bool replaces = is_main && indices.empty();
            if (replaces) tree.materials[tree.roles.leaves] = material;
            indices.push_back(replaces ? tree.roles.leaves : tree.add_material(material));
        }
        tree.files.add(organ.own.report);
    }
}

Part LayerBuilder::part_of(std::size_t layer, const OrganPiece& piece) const {
    const auto forms = std::make_shared<Forms>(piece.forms);
    const auto put_in_tree = [&](Form& form) {
        form.material = form.material == Prototypes::kTwigBark
                            ? twig_bark_
                            : materials_[layer].at(form.material);
    };
    std::ranges::for_each(forms->chain, put_in_tree);
    put_in_tree(forms->solid);
    forms->is_foliage_layer = is_green(prototypes_[layer]->spec.layer.organ);
    // A stalk comes and goes with its flower or fruit.
    const bool stays = piece.is_stem && is_shoot(prototypes_[layer]->spec.layer.organ);
    return Part{.kind = stays ? PartKind::wood : PartKind::organs,
                .is_modelled = true,
                .forms = forms,
                .blades = piece.blades}
        .in_form(Forms::kModelled);
}

Result<LayerBuilder::Placed> LayerBuilder::place(Tree& tree,
                                                 std::span<const std::uint8_t> fused) const {
    const std::vector<Layer>& layers = tree.document.layers;
    std::size_t most = 0;
    for (int layer = 0; layer < std::ssize(layers); ++layer)
        most += layers[layer].shown ? most_placements(*tree.skeleton, layers[layer], layer) : 0;
    if (Result<> fits = check_limit(kPlacementLimit, most); !fits) return fits.error();

    std::vector<Buffer<Placement>> places(layers.size());
    std::vector<std::pair<const Buffer<Placement>*, float>> shading;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        if (layers[layer].shown)
            places[layer] = place_organs(
                *tree.skeleton,
                layer_as_placed(tree.document, *tree.environment, static_cast<int>(layer)),
                static_cast<int>(layer));
        if (static_cast<int>(layer) == main_layer(layers))
            thin_as_generator_asks(tree, places[layer]);
        shading.emplace_back(&places[layer], prototypes_[layer]->shade);
    }
    if (std::ranges::any_of(layers, [](const Layer& layer) { return layer.least_light > 0; })) {
        const Occlusion shade = shade_among(shading, tree.skeleton->bounds);
        for (std::size_t layer = 0; layer < layers.size(); ++layer)
            shed_in_shade(
                tree, shade,
                layer_as_placed(tree.document, *tree.environment, static_cast<int>(layer)),
                glm::length(extent_of(*prototypes_[layer]).size()) / 2, places[layer]);
    }

    Placed placed;
    const auto add = [](std::vector<Part>& parts, Part part, const Placements& placements) {
        part.placements = placements;
        if (part.triangle_count() > 0) parts.push_back(std::move(part));
    };
    const auto alone =
        std::make_shared<Buffer<Placement>>(1, Placement{Vec3(0), 1, pack(Quat(1, 0, 0, 0)), 0, 0});
    tree.specimens.assign(layers.size(), {});
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        const Prototypes& organ = *prototypes_[layer];
        if (const Box extent = extent_of(organ); trims_foliage(tree.document, *tree.environment) &&
                                                 layers[layer].bearer == Bearer::tree &&
                                                 !extent.empty())
            places[layer] = trimmed_foliage(places[layer], extent, *tree.skeleton, tree.document,
                                            *tree.environment);
        stand_on_tubes(*tree.skeleton, bark_options(tree.document, *tree.skeleton), fused,
                       layers[layer], places[layer]);
        const auto all = by_variant(places[layer], organ.variants, 2);
        const auto kept = organ.spec.life.kept >= 1
                              ? all
                              : by_variant(places[layer], organ.variants, organ.spec.life.kept);
        for (const OrganPiece& piece : organ.pieces) {
            const Part part = part_of(layer, piece);
            add(placed.in_season, part, (part.is_foliage() ? kept : all).at(piece.variant));
            add(placed.all_year, part, all.at(piece.variant));
            if (piece.variant == 0) add(tree.specimens[layer], part, alone);
        }
    }
    return placed;
}

}  // namespace tw
