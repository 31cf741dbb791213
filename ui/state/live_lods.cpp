#include "ui/state/live_lods.h"

#include "core/document/table/table.h"
#include "core/lod/chain.h"
#include "core/scene/layouts.h"

namespace tw::ui {
namespace {

// A file that was read again changes a tree, but not its document.
bool has_textures_of(const Tree& tree, const Tree& earlier) {
    return std::ranges::mismatch(tree.materials, earlier.materials, {}, &Material::colour,
                                 &Material::colour)
               .in1 == tree.materials.end();
}

}  // namespace

void LiveLods::take(const TreePtr& tree) {
    const Stages changed = tree_ && has_textures_of(*tree, *tree_)
                               ? changed_stages(tree_->document, tree->document)
                               : stage::kAll;
    full_ = tree;
    // While only their budgets change, the old LODs are shown until the new ones come.
    tree_ = (changed & stage::kTree) == 0 ? with_chain_of(*tree, *tree_) : tree;
    if ((changed & (stage::kTree | stage::kChain)) != 0) variants_.clear();
    for (int index = 0; TreePtr & variant : variants_) {
        auto updated = std::make_shared<Tree>(*variant);
        updated->adopt(forest_variant(tree->document, index++));
        variant = updated;
    }
    plant_forest();
    resume();
}

void LiveLods::show_forest(bool shown) {
    wants_forest_ = shown;
    if (tree_) plant_forest();
    resume();
}

void LiveLods::resume() {
    if (!tree_) return;
    const int wanted = wants_forest_ ? tree_->document.forest.seeds : 1;
    pending_ = std::ssize(variants_) < wanted;
    // A draft's LODs would only be thrown away.
    pending_ && !tree_->is_draft ? worker_.request(tree_, variants_, wanted) : worker_.cancel();
}

void LiveLods::poll(Notices& notices) {
    std::optional<Result<std::vector<TreePtr>>> result = worker_.take();
    if (!result) return;
    if (!*result) {
        notices.push_back({result->error().message, Tone::error});
        pending_ = false;
        return;
    }
    variants_ = std::move(**result);
    tree_ = with_chain_of(*tree_, *variants_[0]);
    plant_forest();
    pending_ = wants_forest_ && std::ssize(variants_) < tree_->document.forest.seeds;
}

void LiveLods::plant_forest() {
    const Forest& forest = tree_->document.forest;
    variants_.resize(std::min<std::size_t>(variants_.size(), forest.seeds));
    forest_ = wants_forest_ && !variants_.empty() ? forest_of(variants_, forest)
                                                  : std::vector<Planting>();
}

}  // namespace tw::ui
