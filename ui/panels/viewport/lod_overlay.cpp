#include "ui/panels/viewport/lod_overlay.h"

#include "core/base/text.h"
#include "core/scene/lod_select.h"
#include "ui/lod_sheet.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/labels.h"

namespace tw::ui {
namespace {

using theme::em;

void draw_grid_names(const TreeView& view, Rect area) {
    const Mat4 to_screen =
        view.camera.projection(area.size().x / area.size().y) * view.camera.view();
    for (const Planting& planting : view.composition().plantings) {
        const int lod = planting.lod.value_or(0);
        const Vec4 foot = to_screen * Vec4(planting.transforms->front().position, 1);
        if (foot.w < std::max(std::abs(foot.x), std::abs(foot.y)) * 1.08F) continue;
        const Vec2 place = area.centre() + Vec2(foot.x, -foot.y) / foot.w * area.size() / 2.F;
        const std::string name = name_of_lod(planting.tree->geometry, lod);
        begin_overlay(name.c_str(), place + Vec2(0, em(0.7F)), {0.5F, 0}, Overlay::text);
        text(name, theme::kText, theme::heading_font());
        ImGui::SameLine();
        text(with_commas(planting.tree->geometry.lod(lod).triangle_count()), theme::kDim);
        mark("label:" + name);
        ImGui::End();
    }
}

void draw_forest_counts(const Geometry& geometry, const PictureCounts& counts, Rect area) {
    begin_overlay("counts", {area.upper.x - em(0.7F), area.upper.y - em(0.7F)}, {1, 1},
                  Overlay::text);
    text("Trees in view", theme::kText, theme::heading_font());
    mark("forest_counts");
    for (int lod = 0; const std::size_t count : counts.trees_by_lod) {
        text(name_of_lod(geometry, lod), packed(colour_of_lod(geometry, lod)));
        ImGui::SameLine(em(6));
        text(with_commas(count));
        ++lod;
    }
    text(fmt::format("{} triangles", with_commas(counts.triangles)), theme::kDim);
    ImGui::End();
}

}  // namespace

void draw_lod_overlay(const Tree& tree, const TreeView& view, Rect area) {
    if (view.layout() == Layout::grid) draw_grid_names(view, area);
    if (view.layout() == Layout::forest) draw_forest_counts(tree.geometry, view.counts, area);
}

}  // namespace tw::ui
