#include "ui/state/live_link.h"

#include <random>

#include "core/document/table/table.h"
#include "core/files/file_set.h"
#include "core/files/trees/preset.h"

namespace tw::ui {
namespace {

auto age_of(const Path& file) {
    // A missing file has the least time there is, and the difference would overflow.
    const auto now = std::filesystem::file_time_type::clock::now();
    return now - std::max(time_of(file), now - std::chrono::hours(1000));
}

// Those that no Blender came for are large, and it can make them again from their recipes.
void remove_old_bundles(const Path& folder) {
    for (const Path& bundle : files_in(folder, ".bundle")) {
        std::error_code ignored;
        if (age_of(bundle) > std::chrono::hours(24 * 7)) std::filesystem::remove(bundle, ignored);
    }
}

}  // namespace

void LiveLink::link(const Path& recipe) {
    remove_old_bundles(recipe.parent_path());
    recipe_ = recipe;
    origin_ = session_.history().current().origin;
    shared_ = session_.document();
    stamp_ = stamp_of(recipe);
    owes_tree_ = false;
}

void LiveLink::join(const Path& recipe) {
    link(recipe);
    lives_in_blender_ = true;
    notices_.push_back({"This tree is linked. Blender follows each change that you make."});
}

Result<Path> LiveLink::begin(const Path& folder) {
    session_.end_gesture();
    if (Result<> made = make_private_folder(folder); !made) return made.error();
    std::random_device random;
    const Path recipe = folder / fmt::format("{:08x}{:08x}.json", random(), random());
    if (Result<> written = write_file(recipe, linked_recipe(session_.document())); !written)
        return written.error();
    link(recipe);
    lives_in_blender_ = false;
    return recipe;
}

bool LiveLink::is_blender_there() const {
    return is_active() &&
           age_of(Path(recipe_).replace_extension(".alive")) < std::chrono::seconds(5);
}

void LiveLink::send() {
    if (!is_active() || session_.is_in_gesture()) return;
    if (changed_stages(shared_, session_.document()) != 0) send_recipe();
    if (owes_tree_) send_tree();
}

void LiveLink::send_recipe() {
    shared_ = session_.document();
    const Result<> written = write_file(recipe_, linked_recipe(shared_));
    stamp_ = stamp_of(recipe_);
    owes_tree_ = static_cast<bool>(written);
    if (!written) notices_.push_back({written.error().message, Tone::error});
    if (written) spare_saving();
}

// First the draft, then the fused wood, and then the LODs, as each is ready.
void LiveLink::send_tree() {
    if (writing_.valid()) {
        if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        if (const Result<> written = writing_.get(); !written)
            notices_.push_back({written.error().message, Tone::error});
    }
    const TreePtr& tree = live_.tree();
    if (!tree || tree == sent_ || changed_stages(tree->document, shared_) != 0) return;
    // The old LODs stay on a tree until those of its new budgets come.
    if (tree->geometry.billboards && live_.lods.pending()) return;
    sent_ = tree;
    writing_ =
        std::async(std::launch::async,
                   [this, tree, path = Path(recipe_).replace_extension(".bundle")]() -> Result<> {
                       try {
                           return writer_.write(*tree, path);
                       } catch (const std::exception& exception) {
                           return fail("cannot send the tree to Blender: {}", exception.what());
                       }
                   });
}

void LiveLink::receive() {
    if (!is_active() || session_.is_in_gesture()) return;
    const std::size_t stamp = stamp_of(recipe_);
    if (std::exchange(stamp_, stamp) == stamp || stamp == 0) return;
    const Result<Document> document = load_preset(recipe_);
    if (!document) {
        notices_.push_back({document.error().message, Tone::error});
        return;
    }
    session_.change(*document, "Change from Blender");
    session_.end_gesture();
    shared_ = session_.document();
    owes_tree_ = false;
    spare_saving();
}

// While its Blender is there to take it, a tree that came from there needs no file of its own.
void LiveLink::spare_saving() {
    if (lives_in_blender_ && origin_->path.empty() && is_blender_there()) session_.count_as_saved();
}

}  // namespace tw::ui
