#include "ui/state/session.h"

#include <random>

#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "core/files/trees/library.h"
#include "core/files/trees/preset.h"
#include "ui/layout/sections.h"

namespace tw {
Session::Session(const Origin& origin, std::function<void(const Document&)> on_change)
    : history_(first_step(origin, origin.saved, "")),
      document_(origin.saved),
      ids_(history_.current().ids),
      baseline_(origin.saved),
      on_change_(std::move(on_change)) {}

History::Step Session::first_step(Origin origin, const Document& document, std::string label) {
    origin.ids = carried_ids({.layers = {}}, {}, origin.saved, next_id_);
    return {document, std::make_shared<Origin>(origin), std::move(label),
            carried_ids(origin.saved, origin.ids, document, next_id_)};
}

bool Session::has_unsaved_changes() const {
    return changed_stages(origin().saved, document_) != 0;
}

void Session::show(const Document& document, ItemIds ids) {
    document_ = document;
    ids_ = std::move(ids);
    baseline_ = in_order_of(document_, ids_, origin().saved, origin().ids);
    on_change_(document_);
}

void Session::show_current_step() {
    show(history_.current().document, history_.current().ids);
}

void Session::switch_generator(Generator generator) {
    const Document fresh;
    const Preset* preset = find_preset(descriptor_of(generator).starter);
    const Document& starter = preset != nullptr ? preset->document : fresh;
    const bool untouched = std::ranges::all_of(all_params(), [&](const Param& param) {
        return param.generator != generator || param.get(document_) == param.get(fresh);
    });
    end_gesture();
    for (const Param& param : all_params()) {
        if (untouched && generator != document_.generator && param.generator == generator)
            param.set(document_, param.get(starter));
    }
    edit(param_at("generator"), static_cast<int>(generator));
    end_gesture();
}

void Session::edit(const Param& param, const Value& value) {
    Document document = document_;
    param.set(document, value);
    adopt_chosen_files({&param, 1}, document);
    std::string label = param.label;
    if (ui::section_of(param).page == ui::Page::branches)
        label += fmt::format(" of level {}", param.index);
    if (param.key.starts_with("layers.")) label += " of " + document.layers.at(param.index).name;
    if (const float* number = std::get_if<float>(&value)) {
        label += fmt::format(": {:.4g}", *number);
    } else if (param.type == Type::choice) {
        label += fmt::format(": {}", param.choices[std::get<int>(value)].label);
    } else if (param.type == Type::integer) {
        label += fmt::format(": {}", std::get<int>(value));
    }
    change(document, label);
}

void Session::change(const Document& document, std::string label) {
    if (changed_stages(document_, document) == 0) return;
    gesture_ = std::move(label);
    Document next = document;
    if (before_change) before_change(next);
    show(next, carried_ids(document_, ids_, next, next_id_));
}

void Session::end_gesture() {
    const std::string label = std::exchange(gesture_, "");
    if (label.empty() || changed_stages(history_.current().document, document_) == 0) return;
    history_.record({document_, history_.current().origin, label, ids_});
}

void Session::new_seed() {
    constexpr int kSeeds = 99999;  // Few enough digits to remember.
    end_gesture();
    const int step = 1 + static_cast<int>(std::random_device()() % (kSeeds - 1));
    edit(param_at("seed"), (std::abs(document_.seed % kSeeds) + step) % kSeeds);
    end_gesture();
}

void Session::undo() {
    end_gesture();
    history_.undo();
    show_current_step();
}

void Session::redo() {
    end_gesture();
    history_.redo();
    show_current_step();
}

void Session::go_to(std::size_t step) {
    end_gesture();
    history_.go_to(step);
    show_current_step();
}

void Session::adopt(const Origin& origin, const std::optional<Document>& unsaved) {
    end_gesture();
    const Document document = unsaved.value_or(origin.saved);
    history_.record(first_step(origin, document, (unsaved ? "Restore " : "Open ") + document.name));
    show_current_step();
}

Result<> Session::save(const Path& path) {
    end_gesture();
    Result<> saved = save_tree(document_, path);
    if (!saved) return saved;
    *history_.current().origin = {.path = path, .stamp = stamp_of(path)};
    count_as_saved();
    return saved;
}

void Session::count_as_saved() {
    history_.current().origin->saved = baseline_ = document_;
    history_.current().origin->ids = ids_;
}

}  // namespace tw
