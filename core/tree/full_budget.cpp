#include "core/tree/full_budget.h"

#include "core/base/geometry/form_budget.h"
#include "core/foliage/organ_mesh.h"

namespace tw {
namespace {

void flatten_plain_leaves(Tree& tree) {
    for (Part& part : tree.geometry.lods[0].parts) {
        if (!part.is_plain_leaf() || part.is_modelled || part.state.facing != Facing::fixed)
            continue;
        LayerSpec flat = tree.plain_leaf_of(part);
        flat.look.form = LeafForm::card;
        part.mesh = std::make_shared<Mesh>(plain_leaf_mesh(flat, *tree.skeleton));
    }
}

}  // namespace

void keep_to_full_budget(Tree& tree) {
    std::vector<Part>& parts = tree.geometry.lods[0].parts;
    const std::size_t budget = tree.document.lod.full_budget;
    if (std::ranges::all_of(tree.groups, [](const LayerGroupInTree& group) {
            return group.prototypes->pieces.empty();
        }))
        return;
    if (fit_forms(parts, budget)) return;
    flatten_plain_leaves(tree);
    if (fit_forms(parts, budget, Forms::kLastResort)) return;
    thin_to_budget(parts, budget);
    std::erase_if(parts, [](const Part& part) { return part.copies() == 0; });
}

}  // namespace tw
