#include "core/tree/wood_builder.h"

#include "core/base/limits.h"

namespace tw {

void list_wood_materials(const BarkMaterials& bark, const FusedWood* fused, Tree& tree) {
    const auto add = [&](bool is_needed, Material material, const char* name) {
        material.name = name;
        return is_needed ? tree.add_material(std::move(material)) : tree.roles.old_bark;
    };
    tree.roles.old_bark = add(true, bark.old_bark, "bark");
    tree.roles.twigs = add(true, bark.twigs, "twig_bark");
    const bool has_dead =
        std::ranges::any_of(tree.skeleton->stems, [](const Stem& stem) { return stem.is_dead; });
    tree.roles.limbs = add(bark.limbs.colour != nullptr, bark.limbs, "limb_bark");
    tree.roles.dead = add(
        has_dead, has_dead && bark.twigs.colour ? dead_wood_material() : Material{}, "dead_bark");
    tree.roles.fused = add(bark.tiles != nullptr,
                           fused != nullptr ? fused->material : bark.old_bark, "trunk_bark");
    tree.bark_tiles = bark.tiles;
}

Result<std::vector<Part>> WoodBuilder::mesh(const Tree& tree, BarkOptions options,
                                            const FusedWood* fused) {
    const Skeleton& skeleton = *tree.skeleton;
    const MaterialRoles& roles = tree.roles;
    const bool has_dead = roles.dead != roles.old_bark;
    const std::span<const std::uint8_t> wanted = options.kept;
    std::vector<Part> parts;
    if (fused != nullptr) parts.push_back({.material = roles.fused, .mesh = fused->mesh});
    for (const bool is_dead : {false, true}) {
        if (is_dead && !has_dead) break;
        std::vector<std::uint8_t> kept(fused != nullptr || has_dead ? skeleton.stems.size() : 0);
        for (std::size_t stem = 0; stem < kept.size(); ++stem)
            kept[stem] = (wanted.empty() || wanted[stem] != 0) &&
                                 skeleton.stems[stem].is_dead == is_dead &&
                                 (fused == nullptr || fused->holds[stem] == 0)
                             ? 1
                             : 0;
        if (!kept.empty()) options.kept = kept;
        WoodMesher& mesher = is_dead ? dead_ : living_;
        mesher.plan(skeleton, options);
        if (Result<> fits = check_limit(kBarkLimit, mesher.triangle_count()); !fits)
            return fits.error();
        const MaterialIndex thick = fused != nullptr ? roles.limbs : roles.old_bark;
        std::ranges::copy(
            mesher.mesh(is_dead ? roles.dead : thick, is_dead ? roles.dead : roles.twigs),
            std::back_inserter(parts));
    }
    return parts;
}

}  // namespace tw
