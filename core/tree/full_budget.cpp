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

// Foliage that is dense enough to need lighter forms hides its twigs, which need no more than it.
void lighten_hidden_stalks(std::vector<Part>& parts) {
    std::size_t organs = 0;
    bool is_dense = false;
    for (const Part& part : parts) {
        if (!part.forms || !part.is_foliage() || !part.forms->is_foliage_layer) continue;
        organs += part.triangle_count();
        is_dense = is_dense || part.form > Forms::kModelled;
    }
    const auto is_stalk = [](const Part& part) { return part.forms && !part.is_foliage(); };
    std::vector<Part> stalks;
    std::ranges::copy_if(parts, std::back_inserter(stalks), is_stalk);
    if (is_dense) fit_forms(stalks, organs);
    for (auto lighter = stalks.begin(); Part & part : parts) {
        if (is_stalk(part)) part = *lighter++;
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
    const bool fits = fit_forms(parts, budget);
    lighten_hidden_stalks(parts);
    if (fits) return;
    flatten_plain_leaves(tree);
    if (fit_forms(parts, budget, Forms::kLastResort)) return;
    thin_to_budget(parts, budget);
    std::erase_if(parts, [](const Part& part) { return part.copies() == 0; });
}

}  // namespace tw
