#include "ui/panels/inspector/lods.h"

#include "core/base/text.h"
#include "core/scene/lod_select.h"
#include "core/table/table.h"
#include "ui/lod_sheet.h"

namespace tw::ui {
namespace {

using theme::em;

ImU32 packed(Colour colour) {
    return IM_COL32(colour.r, colour.g, colour.b, 255);
}

void draw_layouts(const LodPanel& panel) {
    constexpr std::array<std::array<const char*, 2>, 4> kLayouts{{
        {"One", "One LOD, chosen below."},
        {"Range", "What a camera at a given distance would be shown, seen up close."},
        {"All", "Every LOD, side by side."},
        {"Forest", "Many trees, each at the LOD that its distance calls for."},
    }};
    const float gap = em(0.2F);
    const float width = (room() - 3 * gap) / 4;
    for (std::size_t i = 0; i < kLayouts.size(); ++i) {
        const auto layout = static_cast<Layout>(i);
        if (i > 0) ImGui::SameLine(0, gap);
        if (button(fmt::format("layout:{}", kLayouts[i][0]), kLayouts[i][0],
                   panel.view.layout() == layout ? Look::chosen : Look::plain, width))
            panel.view.set_layout(layout);
        tooltip(kLayouts[i][1]);
    }
}

void draw_lod_row(const LodPanel& panel, const Geometry& geometry, int lod, bool shown) {
    const Lod& detail = geometry.lod(lod);
    if (button(fmt::format("lod:{}", lod), "", shown ? Look::chosen : Look::plain, room())) {
        panel.view.lod = lod;
        panel.view.set_layout(Layout::one);
    }
    const Rect row = last_item();
    ImGui::GetWindowDrawList()->AddRectFilled(to_im(row.lower),
                                              {row.lower.x + em(0.22F), row.upper.y},
                                              packed(colour_of_lod(geometry, lod)));
    text_over_item(name_of_lod(geometry, lod), 0);
    text_over_item(figures_of_lod(geometry, lod), 0.94F, shown ? theme::kText : theme::kDim);
    tooltip(fmt::format(
        "From {:.0f} m on, with {:.0f}% of the full tree's cover and {} bones. The "
        "match is the overlap of the two silhouettes from four sides. From above it is {:.0f}%.",
        start_of_lod(geometry, panel.session.document().render, lod), 100 * detail.match.cover,
        detail.rig ? detail.rig->bones.size() : 0, 100 * detail.match_from_above.overlap));
}

void draw_distance(const LodPanel& panel, const Geometry& geometry) {
    const RenderSettings& settings = panel.session.document().render;
    const float farthest =
        1.2F * std::max(start_of_lod(geometry, settings, geometry.lod_count() - 1),
                        std::min(settings.imposter_range, 1000.F));
    const ParamSpec distance{.key = "distance",
                             .label = "Distance",
                             .unit = Unit::metres,
                             .range = {0, 100000},
                             .slider = {0, settings.view == View::degraded ? 1200 : farthest}};
    ImGui::AlignTextToFramePadding();
    text("Distance");
    ImGui::SameLine(em(7.4F));
    if (const auto value = panel.rows.draw_loose(distance, panel.view.distance, room()))
        panel.view.distance = static_cast<float>(*value);
}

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

void draw_lod_panel(const LodPanel& panel) {
    ImGui::Spacing();
    draw_layouts(panel);
    if (!panel.live.tree()) return;
    const Geometry& geometry = panel.live.tree()->geometry;
    const Document& document = panel.session.document();
    const Layout layout = panel.view.layout();
    const LodBlend blend = lod_at(geometry, document.render, panel.view.distance);
    const bool pictured = panel.view.distance >= document.render.imposter_range;

    // Rows keep their places while the LODs are rebuilt, so that a dragged slider stays put.
    for (int lod = 0; lod < std::ssize(document.lod.budgets) + 2; ++lod) {
        if (lod >= geometry.lod_count()) {
            ImGui::Dummy({room(), ImGui::GetFrameHeight()});
            text_over_item(panel.live.building_lods() ? "Building…" : "Not built", 0, theme::kDim);
            continue;
        }
        const bool in_range =
            !pictured && (lod == blend.lod || (lod == blend.lod + 1 && blend.fade > 0));
        draw_lod_row(panel, geometry, lod,
                     layout == Layout::one
                         ? lod == std::min(panel.view.lod, geometry.lod_count() - 1)
                         : layout == Layout::range && in_range);
    }
    if (layout == Layout::range) draw_distance(panel, geometry);

    const bool coloured = document.render.view == View::lods;
    if (button("lod.colours", "Colour by LOD", coloured ? Look::chosen : Look::plain,
               room() / 2 - em(0.1F)))
        panel.session.edit(param_at("render.view"),
                           static_cast<int>(coloured ? View::shaded : View::lods));
    ImGui::SameLine(0, em(0.2F));
    panel.commands.button("lod_sheet", "Save a sheet", Look::plain, room());
}

void draw_lod_overlay(const Tree& tree, const TreeView& view, Rect area) {
    if (view.layout() == Layout::grid) draw_grid_names(view, area);
    if (view.layout() == Layout::forest) draw_forest_counts(tree.geometry, view.counts, area);
}

}  // namespace tw::ui
