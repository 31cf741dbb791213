#include "ui/state/live_tree.h"

#include "core/document/generators/registry.h"
#include "core/document/table/table.h"

namespace tw::ui {

LiveTree::LiveTree(Document document, const std::function<void()>& wake)
    : lods(wake), document_(std::move(document)), worker_(wake) {
    worker_.request(document_);
}

Heights LiveTree::heights() const {
    if (measured_.first.lock() != tree()) measured_ = {tree(), heights_of(*tree())};
    return measured_.second;
}

void LiveTree::follow(const Document& document) {
    if ((changed_stages(document_, document) & (stage::kTree | stage::kChain)) != 0) lods.pause();
    document_ = document;
    preview_age(std::nullopt);
}

void LiveTree::preview_age(std::optional<float> age) {
    previewed_age_ = age;
    reload(0);
}

void LiveTree::reload(Stages stages) {
    Document shown = document_;
    if (previewed_age_)
        param_at(descriptor_of(shown.generator).age_key).set(shown, *previewed_age_);
    worker_.request(shown, stages);
    is_current_ = false;
}

void LiveTree::poll(Notices& notices) {
    lods.poll(notices);
    is_current_ = !worker_.busy();  // Before taking, so that no result can come between.
    if (const TreePtr kept = worker_.take_kept()) lods.take(kept);
    if (const std::optional<Result<TreePtr>> result = worker_.take()) {
        build_error_ = *result ? "" : result->error().message;
        *result ? lods.take(**result) : lods.resume();
    }
}

}  // namespace tw::ui
