#include "ui/panels/toolbar.h"

#include "core/io/library.h"
#include "core/params/table.h"
#include "ui/commands.h"

namespace tw::ui {
namespace {

using theme::em;

void draw_logo() {
    ImGui::PushFont(theme::large_font());
    const float height = em(1.75F);
    ImGui::Dummy({em(1.9F), height});
    text_over_item(icon::kTree, 0.5F, theme::kAccent);
    ImGui::SameLine(0, 0);
    ImGui::Dummy({em(7), height});
    text_over_item("Treewright", 0.1F);
    ImGui::PopFont();
}

void draw_preset_menu(Session& session) {
    if (!begin_dropdown("presets", session.document().name, em(14))) return;
    for (const Preset& preset : built_in_presets()) {
        if (list_item(fmt::format("preset:{}", preset.id), preset.document.name,
                      preset.document.name == session.document().name)) {
            session.adopt({{}, preset.document});
        }
        tooltip(preset.document.description);
    }
    ImGui::EndPopup();
}

}  // namespace

void draw_toolbar(Workbench& bench, Rect area) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.65F), em(0.38F)});
    begin_area("toolbar", area, theme::kBar,
               {em(0.7F), (area.size().y - ImGui::GetFrameHeight()) / 2});
    draw_logo();
    ImGui::SameLine();
    draw_preset_menu(bench.session);
    ImGui::SameLine(0, em());
    ImGui::AlignTextToFramePadding();
    text("Seed", theme::kDim);
    ImGui::SameLine();
    bench.rows.draw_control(param_at("seed"), em(4.6F));
    ImGui::SameLine();
    command_button(bench, "new_seed", "New seed", Look::plain);
    ImGui::SameLine(0, em());
    command_button(bench, "undo");
    ImGui::SameLine(0, 0);
    command_button(bench, "redo");

    // In a narrow window the buttons on the right keep only their icons.
    const bool roomy = area.size().x > em(80);
    ImGui::SameLine(area.size().x - em(roomy ? 34.4F : 18.6F));
    for (const auto& [name, label] : {std::pair{"open", "Open"},
                                      {"save", "Save"},
                                      {"save_as", "Save as"},
                                      {"screenshot", "Picture"},
                                      {"blender", "Blender"}}) {
        command_button(bench, name, roomy ? label : "");
        ImGui::SameLine(0, 0);
    }
    ImGui::SameLine(area.size().x - em(6));
    command_button(bench, "export", "Export", Look::primary);
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace tw::ui
