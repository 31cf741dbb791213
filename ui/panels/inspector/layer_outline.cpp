#include "ui/panels/inspector/layer_outline.h"

#include "core/base/limits.h"
#include "core/document/explore/layer_edits.h"
#include "ui/widgets/controls.h"

namespace tw::ui {

using theme::em;

void LayerOutline::change(const Document& document, const std::string& label) {
    session_.change(document, label);
    session_.end_gesture();
}

void LayerOutline::keep_choice_in_list() {
    const Layers layers = session_.document().layers;
    int& chosen = navigation_.layer;
    if (chosen == kNoLayer) chosen = std::max(leaf_layer_of(layers), 0);
    chosen = std::min(chosen, static_cast<int>(layers.size()) - 1);
}

void LayerOutline::draw_entries(int on, int depth) {
    const float eye = em(1.7F);
    for (int index = 0; index < std::ssize(session_.document().layers); ++index) {
        const Layer layer = session_.document().layers[index];
        if (layer.on != on) continue;
        const bool is_chosen = index == navigation_.layer;
        ImGui::SetCursorPosX(em(0.8F) * static_cast<float>(std::min(depth, 4)));
        if (button(fmt::format("layer:{}", index), "", is_chosen ? Look::chosen : Look::plain,
                   ImGui::GetContentRegionAvail().x - eye))
            navigation_.layer = in_view_ = index;
        text_over_item(layer.name, 0, layer.shown ? theme::kText : theme::kDim);
        tooltip(fmt::format("{}. On the command line, its keys start with layers.{}", layer.name,
                            index));
        if (is_chosen && std::exchange(in_view_, index) != index) ImGui::SetScrollHereY();
        ImGui::SameLine(0, 0);
        if (button(fmt::format("layer:{}.eye", index), "", Look::quiet, eye)) {
            Document document = session_.document();
            document.layers[index].shown = !layer.shown;
            change(document, (layer.shown ? "Hide " : "Show ") + layer.name);
        }
        text_over_item(layer.shown ? icon::kEye : icon::kEyeShut, 0.5F,
                       layer.shown ? theme::kDim : theme::kWarning);
        tooltip(layer.shown ? "Leave this layer out of the tree" : "Put this layer back");
        draw_entries(index, depth + 1);
    }
}

void LayerOutline::draw_add_button(int on, float width) {
    const std::string name = on == kTheWood ? "layer.add" : "layer.add_on";
    const std::size_t count = session_.document().layers.size();
    if (button(name, on == kTheWood ? "Add…" : "Add on it…",
               count == 0 ? Look::primary : Look::plain, width)) {
        navigation_.sheet = Sheet::organs;
        navigation_.adds_on_layer = on != kTheWood;
    }
    tooltip(on == kTheWood ? "A new layer on the tree's wood"
                           : "A new layer that grows on the chosen one");
}

// Over the close-up, where it is always in view and moves no control.
void LayerOutline::draw_emptiness(Rect close_up) {
    const TreePtr& tree = live_.tree();
    const int layer = navigation_.layer;
    // The tree on screen may be a step behind the document.
    if (!tree || layer == kNoLayer ||
        tree->document.layers.size() != session_.document().layers.size())
        return;
    if (std::exchange(examined_layer_, layer) != layer || examined_tree_.lock() != tree)
        emptiness_ = why_empty(*tree, layer);
    examined_tree_ = tree;
    if (!emptiness_) return;
    const ImVec2 next = ImGui::GetCursorScreenPos();
    const float margin = em(0.3F);
    const float width = close_up.size().x - 2 * margin;
    const std::string words = "Not on the tree. " + emptiness_->reason;
    ImGui::PushFont(theme::small_font());
    const float height = ImGui::CalcTextSize(words.c_str(), nullptr, false, width).y +
                         (emptiness_->cure.empty() ? 0 : ImGui::GetFrameHeightWithSpacing());
    const Vec2 corner(close_up.lower.x, close_up.upper.y - height - 2 * margin);
    ImGui::GetWindowDrawList()->AddRectFilled(to_im(corner), to_im(close_up.upper), theme::kBar);
    ImGui::SetCursorScreenPos(to_im(corner + margin));
    ImGui::BeginGroup();
    wrapped_text(words, width, theme::kWarning);
    mark("layer.why_empty");
    if (!emptiness_->cure.empty() && button("layer.cure", emptiness_->cure, Look::primary, width)) {
        Document document = session_.document();
        emptiness_->apply(document);
        change(document, emptiness_->cure);
    }
    ImGui::EndGroup();
    ImGui::PopFont();
    ImGui::SetCursorScreenPos(next);
}

void LayerOutline::draw_tools() {
    const int chosen = navigation_.layer;
    const float gap = em(0.25F);
    const float width = (room() - 3 * gap) / 4;
    draw_add_button(kTheWood, 0.8F * width);
    if (chosen == kNoLayer) return;
    ImGui::SameLine(0, gap);
    draw_add_button(chosen, 1.2F * width);
    keep_choice_in_list();
    const Layers layers = session_.document().layers;
    const Layer& layer = layers[navigation_.layer];
    const std::size_t count = layers.size();
    ImGui::SameLine(0, gap);
    // The generator has only one set of places.
    ImGui::BeginDisabled(count + group_of(layers, navigation_.layer).size() > kMostLayers ||
                         layer.is_on(Bearer::generator));
    if (button("layer.duplicate", "Duplicate", Look::plain, 1.05F * width)) {
        change(with_copy_of(session_.document(), navigation_.layer), "Duplicate " + layer.name);
        navigation_.layer = static_cast<int>(count);
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, gap);
    if (button("layer.remove", "Remove", Look::plain, 0.95F * width)) {
        const Layer& removed = session_.document().layers[navigation_.layer];
        const int carrier = removed.on;
        change(without_layer(session_.document(), navigation_.layer), "Remove " + removed.name);
        navigation_.layer = carrier;
    }
    tooltip("With all that grows on it");
}

void LayerOutline::draw() {
    const float side = std::floor(em(10));
    const float gap = em(0.4F);
    keep_choice_in_list();
    ImGui::BeginChild("layers", {room() - side - gap, side});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.1F)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.1F)});
    draw_entries(kTheWood, 0);
    ImGui::PopStyleVar(2);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    specimen.draw(live_.tree(), navigation_.layer, side);
    draw_emptiness(last_item());
    draw_tools();
    keep_choice_in_list();
}

}  // namespace tw::ui
