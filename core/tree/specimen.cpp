#include "core/tree/specimen.h"

#include "core/foliage/grown_group.h"
#include "core/foliage/organ_mesh.h"
#include "core/foliage/stalk_mesh.h"
#include "core/tree/layer_builder.h"

namespace tw {

std::vector<Part> specimen_of(const Tree& tree, int layer) {
    const auto group = std::ranges::find_if(tree.groups, [&](const LayerGroupInTree& own) {
        return std::ranges::count(own.layers, layer) > 0;
    });
    if (group == tree.groups.end()) return {};
    const GroupSpec& spec = group->prototypes->group;
    const auto first =
        static_cast<int>(std::ranges::find(group->layers, layer) - group->layers.begin());
    const bool is_whole = first == 0 || !spec[0].assets->whole.empty();
    const std::vector<GrownLayer> grown =
        is_whole ? std::vector<GrownLayer>() : grow_group(spec, 0, first);
    std::vector<Part> parts;
    if (spec[0].is_plain) parts.push_back(plain_leaf_part(tree, *group));
    for (const Piece& piece : group->prototypes->pieces) {
        if (piece.variant != 0) continue;
        Part& part = parts.emplace_back(part_of(tree, *group, piece));
        if (is_whole) continue;
        const LayerSpec& own = spec[piece.member];
        part.mesh = std::make_shared<Mesh>(
            piece.is_stalk
                ? stalk_mesh(grown[piece.member].stalks, {}, Forms::kModelled)
                : organ_mesh(own, grown[piece.member].organs, Forms::kModelled, nullptr,
                             own.has_midrib ? midrib_mesh(grown[own.on].stalks, Forms::kModelled)
                                            : Mesh()));
    }
    const auto alone =
        std::make_shared<Buffer<Placement>>(1, Placement{Vec3(0), 1, pack(Quat(1, 0, 0, 0)), 0, 0});
    for (Part& part : parts) {
        part.placements = alone;
        part.state.facing = Facing::fixed;
    }
    std::erase_if(parts, [](const Part& part) { return part.triangle_count() == 0; });
    return parts;
}

}  // namespace tw
