#include "core/tree/layer_builder.h"

#include <map>

#include "core/base/geometry/flat_part.h"
#include "core/base/jobs.h"
#include "core/base/lanes.h"
#include "core/base/limits.h"
#include "core/base/trig.h"
#include "core/foliage/blades/pigments.h"
#include "core/foliage/footing.h"
#include "core/foliage/heads_apart.h"
#include "core/foliage/organ_mesh.h"
#include "core/foliage/prototype_maker.h"
#include "core/foliage/shoots_apart.h"
#include "core/foliage/trimming.h"
#include "core/structure/buds/placing.h"

namespace tw {
namespace {

using Placements = std::shared_ptr<const Buffer<Placement>>;

constexpr unsigned kVariantShift = 12;  // In its random bits.
constexpr std::size_t kCopiesAChunk = 4096;

// Each copy needs a little more or less light, so that the foliage does not end at a sharp surface.
bool has_light(const Placement& organ, float light, float least) {
    const float draw = unit_field(derive(organ.random_bits, 0), 0);
    constexpr float kSoftness = 0.4F;
    return light >= least * mix(1 - kSoftness, 1 + kSoftness, draw);
}

void apply_distribution(const Skeleton& tree, const Curve& distribution,
                        Buffer<Placement>& copies) {
    if (distribution == Curve()) return;
    std::erase_if(copies, [&](const Placement& copy) {
        const Stem& stem = tree.stems[anchor_stem(copy.anchor)];
        return stem.parent != kNoStem &&
               unit_field(derive(copy.random_bits, 0), 1) >
                   distribution.at(stem.attachment / tree.stems[stem.parent].span);
    });
}

Box extent_of(const Prototypes& prototypes) {
    Box box;
    for (const Piece& piece : prototypes.pieces)
        box.add(piece.room.empty() ? piece.forms.chain[Forms::kModelled].mesh->bounds()
                                   : piece.room);
    return box;
}

// Of the flowers of its last variant, which stand for all.
Box head_of(const Prototypes& prototypes) {
    Box box;
    for (const Piece& piece : prototypes.pieces) {
        if (!piece.is_stalk && prototypes.group[piece.member].is_flower())
            box = piece.forms.chain[Forms::kPlain].mesh->bounds();
    }
    return box;
}

// A clipped face is leafy even where it looks at the ground.
void shed_in_shade(const Tree& tree, const Occlusion& shade, const BudRule& rule, float reach,
                   Buffer<Placement>& organs) {
    const bool keeps_shell =
        is_green(rule.organ) && rule.bearer == Bearer::tree && tree.environment->has_crown();
    const auto is_kept = [&](const Placement& organ) {
        return has_light(organ, shade.openness_at(organ.position), rule.least_light) ||
               (keeps_shell && std::abs(tree.environment->crown_distance(organ.position)) <= reach);
    };
    std::vector<std::uint8_t> kept(organs.size());
    for_each_chunk(organs.size(), kCopiesAChunk, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) kept[i] = is_kept(organs[i]) ? 1 : 0;
    });
    std::size_t count = 0;
    for (std::size_t i = 0; i < organs.size(); count += kept[i++]) organs[count] = organs[i];
    organs.resize(count);
}

// Leaves that have grown in the sun are yellower, and those in deep shade darker.
void colour_by_light(const Occlusion& shade, std::span<Placement> copies) {
    constexpr Vec2 kShadeAndSun(0.3F, 0.72F);  // Shares of the sky.
    constexpr float kSpread = 0.22F;
    for (Placement& copy : copies) {
        const float draw = static_cast<float>((copy.random_bits >> 2U) & 1023U) / 512 - 1;
        const float light = shade.openness_at(copy.position) + kSpread * draw;
        const Colouring between = (copy.random_bits & 1U) == 0 ? Colouring::usual : Colouring::waxy;
        const Colouring own = light < kShadeAndSun.x   ? Colouring::shade
                              : light > kShadeAndSun.y ? Colouring::sun
                                                       : between;
        copy.random_bits = (copy.random_bits & ~3U) | static_cast<std::uint32_t>(own);
    }
}

// Gives each copy the variant whose length suits its light and its stem.
void lengthen_by_light(const Skeleton& tree, const std::optional<Occlusion>& shade,
                       std::span<Placement> copies) {
    constexpr Vec2 kWeakAndStrong(0.36F, 0.78F);  // Shares of the sky.
    constexpr std::array kByVigour{0.F, -0.14F, 0.2F, 0.F};
    constexpr float kSpread = 0.25F;
    constexpr float kUsualLight = 0.55F;
    for (Placement& copy : copies) {
        const float light =
            (shade ? shade->openness_at(copy.position) : kUsualLight) +
            kByVigour.at(static_cast<std::size_t>(tree.stems[anchor_stem(copy.anchor)].vigour)) +
            kSpread * signed_field(derive(copy.random_bits, 0), 2);
        const Vigour own = light < kWeakAndStrong.x   ? Vigour::weak
                           : light > kWeakAndStrong.y ? Vigour::strong
                                                      : Vigour::usual;
        // The least change to these bits that leaves the wanted remainder.
        const std::uint32_t bits =
            std::min(copy.random_bits >> kVariantShift, (~0U >> kVariantShift) - 2);
        copy.random_bits = (copy.random_bits & ((1U << kVariantShift) - 1)) |
                           ((bits / 3 * 3 + static_cast<std::uint32_t>(own)) << kVariantShift);
    }
}

// The copies of one variant that are still on the tree.
Placements chosen(const Placements& all, int variant, int variants, float kept) {
    if (variants == 1 && kept >= 1) return all;
    // Branchless, as the choice is random and a branch would be mispredicted.
    Buffer<std::uint32_t> places(all->size() + 1);
    std::size_t count = 0;
    for (std::uint32_t place = 0; const Placement& copy : *all) {
        places[count] = place++;
        count += static_cast<std::size_t>(
            all_of(static_cast<int>(copy.random_bits >> kVariantShift) % variants == variant,
                   leaf_rank(copy) < kept));
    }
    const auto list = std::make_shared<Buffer<Placement>>(count);
    for (std::size_t i = 0; i < count; ++i) (*list)[i] = (*all)[places[i]];
    return list;
}

void add_part(Part part, Placements all, Placements in_season, LayerParts& parts) {
    part.placements = std::move(all);
    if (part.triangle_count() > 0) parts.all_year.push_back(part);
    part.placements = std::move(in_season);
    if (part.triangle_count() > 0) parts.in_season.push_back(std::move(part));
}

void add_plain_leaves(const Tree& tree, const LayerGroupInTree& group, LayerParts& parts) {
    const Part part = plain_leaf_part(tree, group);
    Placements all(tree.skeleton, &tree.skeleton->leaves);
    if (trims_foliage(tree.document, *tree.environment))
        all = std::make_shared<Buffer<Placement>>(trimmed_foliage(
            *all, part.mesh->bounds(), *tree.skeleton, tree.document, *tree.environment));
    add_part(part, all, chosen(all, 0, 1, group.prototypes->group[0].life.kept), parts);
}

// A raceme hangs free or not at all, and no shoot comes out on the far side of a wall.
void keep_out_of_supports(const Surfaces& supports, float length, Buffer<Placement>& copies) {
    std::erase_if(copies, [&](const Placement& copy) {
        return supports
            .first_hit(copy.position, axis_z(unpack(copy.orientation)), length * copy.size)
            .has_value();
    });
}

void add_copies(const Tree& tree, const LayerGroupInTree& group, Buffer<Placement> copies,
                std::span<const std::uint8_t> fused, const std::optional<Occlusion>& shade,
                LayerParts& parts) {
    const Prototypes& prototypes = *group.prototypes;
    const Layer& layer = tree.document.layers[group.layers[0]];
    if (tree.document.is_climber() && layer.has_stalk())
        keep_out_of_supports(tree.environment->set, layer.stalk.length, copies);
    if (tree.document.wood.keeps_apart && !tree.document.is_climber() &&
        layer.stalk.kind == StalkKind::twig && layer.is_on(Bearer::tree))
        turn_shoots_apart(layer.stalk.length, copies);
    if (const Box extent = extent_of(prototypes); trims_foliage(tree.document, *tree.environment) &&
                                                  !layer.wood.has_vines() && !extent.empty())
        copies = trimmed_foliage(copies, extent, *tree.skeleton, tree.document, *tree.environment);
    for_each_chunk(copies.size(), kCopiesAChunk, [&](Chunk chunk) {
        const std::span<Placement> own =
            std::span(copies).subspan(chunk.begin, chunk.end - chunk.begin);
        if (shade && is_green(prototypes.group[0].bears)) colour_by_light(*shade, own);
        if (layer.wood.long_in_sun > 0) lengthen_by_light(*tree.skeleton, shade, own);
    });
    stand_on_tubes(*tree.skeleton, bark_options(tree.document, *tree.skeleton), fused, layer.stalk,
                   copies);
    const Placements all = std::make_shared<Buffer<Placement>>(std::move(copies));
    // Pieces that are on the same copies share one list.
    std::map<std::pair<int, float>, Placements> lists;
    const auto list_of = [&](int variant, float kept) {
        Placements& list = lists[{variant, kept}];
        return list ? list : list = chosen(all, variant, prototypes.variants, kept);
    };
    for (const Piece& piece : prototypes.pieces) {
        const LayerSpec& own = prototypes.group[piece.member];
        add_part(part_of(tree, group, piece), list_of(piece.variant, 1),
                 list_of(piece.variant, piece.stays                         ? 1
                                        : piece.is_stalk && own.has_stalk() ? own.stalks_kept
                                                                            : own.life.kept),
                 parts);
    }
}

// Before any is lost to shade.
Buffer<Placement> copies_of(const Tree& tree, const BudRule& rule) {
    if (rule.bearer != Bearer::generator) {
        Buffer<Placement> copies = place_at_buds(*tree.skeleton, rule);
        apply_distribution(*tree.skeleton, rule.distribution, copies);
        return copies;
    }
    Buffer<Placement> copies = tree.skeleton->leaves;
    for (Placement& copy : copies) copy.size = 1;
    return copies;
}

struct Placed {
    const LayerGroupInTree& group;
    BudRule rule;
    Buffer<Placement> copies;
};

void make_room_for_flowers(std::span<Placed> placed) {
    std::vector<Sphere> heads;
    for (Placed& one : placed) {
        if (one.rule.organ == OrganKind::flower && one.rule.length > 0)
            std::ranges::copy(turn_heads_apart(head_of(*one.group.prototypes), one.copies),
                              std::back_inserter(heads));
    }
    for (Placed& one : placed) {
        if (!heads.empty() && one.rule.organ == OrganKind::leaf && one.rule.length > 0)
            turn_from_heads(heads, extent_of(*one.group.prototypes), one.copies);
    }
}

// The start of the names of a layer's materials. A group's first organ takes the group's number.
std::string prefix_of(Layers layers, int layer) {
    const int root = root_of(layers, layer);
    return layer == leaf_layer_of(layers)
               ? ""
               : fmt::format("layer{}_", layer == first_organ_of(layers, root) ? root : layer);
}

}  // namespace

Part part_of(const Tree& tree, const LayerGroupInTree& group, const Piece& piece) {
    const auto forms = std::make_shared<Forms>(piece.forms);
    const auto put_in_tree = [&](Form& form) {
        form.material = form.material == Prototypes::kTwigBark
                            ? tree.roles.twigs
                            : group.first_material + form.material;
    };
    std::ranges::for_each(forms->chain, put_in_tree);
    put_in_tree(forms->solid);
    forms->is_foliage_layer = is_green(group.prototypes->group[piece.member].bears);
    return Part{.kind = piece.stays ? PartKind::wood : PartKind::organs,
                .is_modelled = true,
                .forms = forms,
                .layer = group.layers[piece.member],
                .blades = piece.blades}
        .in_form(Forms::kModelled);
}

Part plain_leaf_part(const Tree& tree, const LayerGroupInTree& group) {
    const LayerSpec& leaf = group.prototypes->group[0];
    Part part{.kind = PartKind::organs,
              .material = group.first_material,
              .state = kCutOutState,
              .is_modelled = leaf.assets->organ || leaf.is_solid(),
              .layer = group.layers[0]};
    std::optional<Outline> outline;
    if (leaf.look.form == LeafForm::outline && !part.is_modelled)
        outline = trace_outline(*tree.material(part).colour, kOutlinePoints);
    if (leaf.look.form == LeafForm::camera_facing && !part.is_modelled)
        part.state.facing = leaf.look.rotate ? Facing::camera_rotated : Facing::camera;
    part.mesh = std::make_shared<Mesh>(
        plain_leaf_mesh(leaf, *tree.skeleton, outline ? &*outline : nullptr));
    return part;
}

Result<bool> make_groups(Tree& tree, const Assets& assets, bool is_textured, bool may_draft) {
    constexpr int kDraftResolution = 192;
    bool has_draft = false;
    const Layers layers = tree.document.layers;
    const std::vector<LayerGroupInTree> earlier = std::exchange(tree.groups, {});
    for (int index = 0; index < std::ssize(layers); ++index) {
        if (layers[index].on != kTheWood || !layers[index].shown) continue;
        const std::size_t place = tree.groups.size();
        LayerGroupInTree& group = tree.groups.emplace_back(
            LayerGroupInTree{shown_group_of(layers, index),
                             place < earlier.size() ? earlier[place].prototypes : nullptr});
        GroupSpec spec = spec_of_group(tree.document, group.layers, assets);
        if (group.prototypes && group.prototypes->group == spec) continue;
        for (LayerSpec& layer : may_draft&& is_textured&& group.prototypes
                                    ? std::span(spec)
                                    : std::span<LayerSpec>()) {
            if (!layer.has_organ() || layer.look.resolution <= kDraftResolution) continue;
            layer.look.resolution = kDraftResolution;
            has_draft = true;
        }
        // A plant with no trunk is light enough to be drawn whole.
        if (may_draft && is_textured && group.prototypes && is_trunkless(tree.document)) {
            spec[0].has_cards = false;
            has_draft = true;
        }
        if (group.prototypes && group.prototypes->group == spec) continue;
        const auto made = make_prototypes(spec, is_textured, group.prototypes.get());
        if (!made) return fail("layers.{}: {}", index, made.error().message);
        group.prototypes = *made;
    }
    return has_draft;
}

void list_layer_materials(Tree& tree) {
    tree.roles.leaves = tree.roles.old_bark;
    for (LayerGroupInTree& group : tree.groups) {
        group.first_material = tree.materials.size();
        for (Material material : group.prototypes->materials) {
            material.layer = group.layers[material.layer];
            material.name = prefix_of(tree.document.layers, material.layer) + material.name;
            if (material.name == "leaves") tree.roles.leaves = tree.materials.size();
            tree.add_material(std::move(material));
        }
        for (const LayerSpec& layer : group.prototypes->group) tree.files.add(layer.assets->report);
    }
}

Result<LayerParts> place_groups(const Tree& tree, std::span<const std::uint8_t> fused) {
    std::vector<Placed> placed;
    std::size_t most = 0;
    for (const LayerGroupInTree& group : tree.groups) {
        const BudRule& rule =
            placed
                .emplace_back(
                    Placed{group, bud_rule(tree.document, *tree.environment, group.layers[0])})
                .rule;
        if (group.prototypes->group[0].is_plain) continue;
        most += rule.bearer == Bearer::generator ? tree.skeleton->leaves.size()
                                                 : most_placements(*tree.skeleton, rule);
    }
    if (Result<> fits = check_limit(kPlacementLimit, most); !fits) return fits.error();

    std::vector<std::pair<const Buffer<Placement>*, float>> shading;
    for (Placed& one : placed) {
        if (!one.group.prototypes->group[0].is_plain) one.copies = copies_of(tree, one.rule);
        shading.emplace_back(&one.copies, one.group.prototypes->shade);
    }
    const auto needs_light = [](const Placed& one) {
        return one.rule.bearer != Bearer::generator && one.rule.least_light > 0;
    };
    std::optional<Occlusion> shade;
    if (std::ranges::any_of(placed, needs_light)) {
        shade = shade_among(shading, tree.skeleton->bounds);
        for (Placed& one : placed) {
            if (needs_light(one))
                shed_in_shade(tree, *shade, one.rule,
                              glm::length(extent_of(*one.group.prototypes).size()) / 2, one.copies);
        }
    }
    if (tree.document.wood.keeps_apart && !tree.document.is_climber())
        make_room_for_flowers(placed);
    LayerParts parts;
    for (Placed& one : placed)
        one.group.prototypes->group[0].is_plain
            ? add_plain_leaves(tree, one.group, parts)
            : add_copies(tree, one.group, std::move(one.copies), fused, shade, parts);
    return parts;
}

}  // namespace tw
