#include "ui/panels/inspector/lods.h"

#include "core/base/text.h"
#include "core/document/table/table.h"
#include "core/scene/lod_select.h"
#include "ui/lod_sheet.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

using theme::em;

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

}  // namespace tw::ui
