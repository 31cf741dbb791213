#include "ui/panels/inspector/layers.h"

#include "core/base/limits.h"
#include "core/document/explore/ready_layers.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "ui/layout/sections.h"
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

using theme::em;

// The main layer's sizes and colours are the document's own rows, so those are shown in their
// place.
const Param* stand_in_for(const Document& document, int layer, std::string_view key) {
    if (layer != main_layer(document.layers) || !document.layers[layer].mesh.empty())
        return nullptr;
    std::map<std::string_view, std::string_view> keys{{"shape", "leaf.shape"},
                                                      {"colour", "leaf.colour"},
                                                      {"image", "leaf.image"},
                                                      {"second_colour", "leaf.autumn_colour"}};
    if (const std::optional<LeafKeys>& own = descriptor_of(document.generator).leaf_keys)
        keys.insert({{"blades", own->count},
                     {"blade_length", own->length},
                     {"blade_width", own->width},
                     {"seek_light", own->seek_light}});
    return keys.contains(key) ? &param_at(keys.at(key)) : nullptr;
}

}  // namespace

void LayersPage::change(const Document& document, const std::string& label) {
    session_.change(document, label);
    session_.end_gesture();
}

void LayersPage::draw_entry(int index) {
    const Layer layer = session_.document().layers[index];
    const float eye = em(1.9F);
    if (button(fmt::format("layer:{}", index), "", index == chosen_ ? Look::chosen : Look::plain,
               room() - eye))
        chosen_ = index;
    text_over_item(layer.name, 0, layer.shown ? theme::kText : theme::kDim);
    ImGui::SameLine(0, 0);
    if (button(fmt::format("layer:{}.eye", index), "", Look::quiet, eye)) {
        Document document = session_.document();
        document.layers[index].shown = !layer.shown;
        change(document, (layer.shown ? "Hide " : "Show ") + layer.name);
    }
    text_over_item(layer.shown ? icon::kEye : icon::kEyeShut, 0.5F,
                   layer.shown ? theme::kDim : theme::kWarning);
    tooltip(layer.shown ? "Leave this layer out of the tree" : "Put this layer back");
}

void LayersPage::draw_tools() {
    const auto count = static_cast<int>(session_.document().layers.size());
    const bool has_room = count < static_cast<int>(kMostLayers);
    const float gap = em(0.25F);
    const float width = (room() - 2 * gap) / 3;
    ImGui::BeginDisabled(!has_room);
    if (button("layer.add", "Add…", count == 0 ? Look::primary : Look::plain, width))
        ImGui::OpenPopup("ready layers");
    ImGui::EndDisabled();
    if (begin_list_below("ready layers", em(14))) {
        for (const Layer& ready : ready_layers()) {
            if (!list_item("layer.add=" + ready.name, ready.name, false)) continue;
            change(with_layer(session_.document(), ready), "Add " + ready.name);
            chosen_ = count;
        }
        ImGui::EndPopup();
    }
    if (count == 0) return;
    ImGui::SameLine(0, gap);
    ImGui::BeginDisabled(!has_room);
    if (button("layer.duplicate", "Duplicate", Look::plain, width)) {
        change(with_copy_of_layer(session_.document(), chosen_), "Duplicate a layer");
        chosen_ = count;
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, gap);
    if (button("layer.remove", "Remove", Look::plain, width)) {
        Document document = session_.document();
        document.layers.erase(document.layers.begin() + chosen_);
        change(document, "Remove a layer");
    }
}

void LayersPage::draw_settings() {
    const auto& list = *std::ranges::find(document_table().lists, "layers", &ListOf<Document>::key);
    bool is_open = true;
    for (const Param& item_row : list.item_rows) {
        if (const char* heading = layer_heading_at(item_row.key)) {
            is_open = open_headings_.contains(heading);
            if (section_heading(heading, !is_open) && open_headings_.erase(heading) == 0)
                open_headings_.insert(heading);
        }
        if (!is_open || item_row.key == "shown") continue;
        const Param* stand_in = stand_in_for(session_.document(), chosen_, item_row.key);
        Param row = stand_in != nullptr ? *stand_in : list.row_at(item_row, chosen_);
        row.label = item_row.label;
        // The many that do not apply to an organ would hide the few that do.
        if (row.why_idle(session_.document()) == nullptr) rows_.draw_row(row, nullptr);
    }
}

void LayersPage::draw() {
    const auto keep_choice_in_list = [&] {
        chosen_ = std::clamp(chosen_, 0,
                             std::max(static_cast<int>(session_.document().layers.size()) - 1, 0));
    };
    keep_choice_in_list();
    for (int index = 0; index < std::ssize(session_.document().layers); ++index) draw_entry(index);
    draw_tools();
    keep_choice_in_list();
    if (session_.document().layers.empty()) {
        wrapped_text(
            "This tree has plain leaves. Shoots, needles or fronds take their place, and blossom "
            "or fruit joins them.",
            room(), theme::kDim);
        return;
    }
    specimen.draw(live_.tree(), chosen_);
    draw_settings();
}

}  // namespace tw::ui
