#include "core/tree/full_budget.h"

#include "core/base/geometry/form_budget.h"
#include "core/foliage/blades/leaf_card.h"

namespace tw {
namespace {

// They stay on a tree whose layers are only flowers, fruit or vines.
void flatten_plain_leaves(Tree& tree) {
    Document flat = tree.document;
    flat.leaf.form = LeafForm::card;
    for (Part& part : tree.geometry.lods[0].parts) {
        if (part.placements && !part.forms && !part.is_modelled &&
            part.state.facing == Facing::fixed)
            part.mesh =
                std::make_shared<Mesh>(leaf_card(flat, *tree.skeleton, tree.leaf_proportions));
    }
}

}  // namespace

void keep_to_full_budget(Tree& tree) {
    std::vector<Part>& parts = tree.geometry.lods[0].parts;
    const std::size_t budget = tree.document.lod.full_budget;
    if (tree.document.layers.empty() || fit_forms(parts, budget)) return;
    flatten_plain_leaves(tree);
    if (fit_forms(parts, budget, Forms::kLastResort)) return;
    thin_to_budget(parts, budget);
    std::erase_if(parts, [](const Part& part) { return part.copies() == 0; });
}

}  // namespace tw
