#include "ui/panels/viewport/overlays.h"

#include "core/base/text.h"
#include "core/scene/lod_select.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/controls.h"

namespace tw::ui {

using theme::em;

void draw_figures(const Tree& tree, float height, const TreeView& view, Rect area) {
    int lod = std::min(view.shown_lod(), tree.geometry.lod_count() - 1);
    const bool pictured =
        view.layout() == Layout::range && view.distance >= tree.document.render.imposter_range;
    if (pictured && tree.geometry.billboards) lod = tree.geometry.lod_count();
    const std::size_t triangles = tree.geometry.lod(lod).triangle_count();
    std::size_t bark = 0;
    for (const Part& part : tree.geometry.lod(lod).parts)
        bark += part.is_foliage() ? 0 : part.triangle_count();
    begin_overlay("figures", {area.lower.x + em(0.7F), area.upper.y - em(0.7F)}, {0, 1},
                  Overlay::text);
    const auto figure = [](const std::string& number, std::string_view unit) {
        text(number, theme::kText, theme::heading_font());
        ImGui::SameLine(0, em(0.3F));
        text(unit, theme::kDim);
        ImGui::SameLine(0, em());
    };
    if (lod > 0) figure(name_of_lod(tree.geometry, lod), "");
    figure(fmt::format("{:.1f} m", height), "tall");
    figure(with_commas(tree.leaf_count()), "leaves");
    figure(with_commas(triangles), fmt::format("triangles ({} bark)", with_commas(bark)));
    figure(fmt::format("{:.0f} ms", std::ceil(tree.geometry_ms)), "to build");
    ImGui::End();
}

void draw_view_tools(TreeView& view, const Commands& commands, bool beside_timeline, Rect area) {
    begin_overlay("tools", {area.upper.x - em(0.7F), area.lower.y + em(0.7F)}, {1, 0},
                  Overlay::buttons);
    if (view.display.hidden_levels != 0) {
        if (button("show_all", fmt::format("{}  Show all", icon::kEyeShut), Look::primary))
            view.display.hidden_levels = 0;
        ImGui::SameLine();
    }
    if (view.camera.orthographic) {
        if (button("perspective", fmt::format("Orthographic  {}", icon::kClose), Look::chosen))
            commands.run("orthographic");
        tooltip("Back to perspective", "5");
        ImGui::SameLine();
    }
    const bool roomy = area.size().x > em(beside_timeline ? 52 : 36);
    for (const auto& [name, label] : {std::pair{"leaves", "Leaves"},
                                      {"wind", "Wind"},
                                      {"turntable", "Turn"},
                                      {"frame", "Frame"}}) {
        commands.button(name, roomy ? label : "");
        ImGui::SameLine(0, em(0.2F));
    }
    ImGui::End();
}

void draw_faults(const LiveTree& live, bool below_timeline, Rect area) {
    Warnings warnings;
    if (const TreePtr& tree = live.tree()) {
        add_new(warnings, tree->files.faults);
        add_new(warnings, tree->picture_faults);
        for (std::string& fault : warnings) fault += ". A generated look stands in for it";
        add_new(warnings, tree->files.warnings);
    }
    if (live.tree() && live.build_error().empty()) add_new(warnings, live.tree()->advice);
    const bool warned = !warnings.empty();
    if (live.build_error().empty() && !warned) return;
    const float top = em(below_timeline ? 3.4F : 0.7F);
    begin_overlay("faults", {area.lower.x + em(0.7F), area.lower.y + top}, {0, 0}, Overlay::text);
    const float width = std::min(em(30), area.size().x - em(19));
    if (!live.build_error().empty()) {
        text(fmt::format("{}  {}", icon::kWarning,
                         live.tree() ? "Showing the last good tree" : "No tree"),
             theme::kError, theme::heading_font());
        wrapped_text(sentence(live.build_error()), width);
        mark("build_error");
    }
    if (warned) {
        for (const std::string& warning : warnings)
            wrapped_text(sentence(warning), width, theme::kWarning);
        mark("warnings");
    }
    ImGui::End();
}

}  // namespace tw::ui
