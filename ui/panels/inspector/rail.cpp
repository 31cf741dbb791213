#include "ui/panels/inspector/rail.h"

#include <tuple>
#include "core/document/table/table.h"
#include "ui/layout/sections.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/labels.h"

namespace tw::ui {
namespace {

using theme::em;

bool has_changes(const Session& session, Page page) {
    const Document& now = session.document();
    const Document& saved = session.origin().saved;
    if (page == Page::edits &&
        std::tie(now.edits, now.earlier_cuts, now.drawn, now.shapes, now.strokes, now.loops) !=
            std::tie(saved.edits, saved.earlier_cuts, saved.drawn, saved.shapes, saved.strokes,
                     saved.loops))
        return true;
    if (page == Page::foliage && now.layers != saved.layers) return true;
    return std::ranges::any_of(all_params(), [&](const Param& param) {
        return section_of(param).page == page && param.belongs_to(now) &&
               param.get(now) != param.get(saved);
    });
}

bool rail_button(const PageInfo& info, bool chosen, bool changed, Vec2 size) {
    const bool pressed = ImGui::InvisibleButton(info.name, to_im(size));
    mark(fmt::format("page:{}", info.name));
    const Rect item = last_item();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (chosen || ImGui::IsItemHovered())
        draw.AddRectFilled(to_im(item.lower), to_im(item.upper), theme::kPanel);
    if (chosen)
        draw.AddRectFilled(to_im(item.lower), {item.lower.x + em(0.2F), item.upper.y},
                           theme::kAccent);
    if (changed)
        draw.AddCircleFilled({item.centre().x + em(1.15F), item.centre().y - em(0.9F)}, em(0.18F),
                             theme::kAccent);
    const float split = item.centre().y + em(0.3F);
    ImGui::PushFont(size.y < em(2.9F) ? ImGui::GetFont() : theme::large_font());
    text_in({{item.lower.x, split - em(1.5F)}, {item.upper.x, split}}, info.icon, 0.5F,
            chosen ? theme::kAccent : theme::kDim);
    ImGui::PopFont();
    ImGui::PushFont(theme::small_font());
    text_in({{item.lower.x, split}, {item.upper.x, split + em()}}, info.name, 0.5F,
            chosen ? theme::kText : theme::kDim);
    ImGui::PopFont();
    return pressed;
}

}  // namespace

void draw_rail(const Session& session, Navigation& navigation, Rect area) {
    const Document& document = session.document();
    if (!has_page(document, navigation.page)) navigation.page = Page::tree;
    const Vec2 size(area.size().x, std::floor(std::min(em(3.3F), area.size().y / kPages.size())));
    begin_area("rail", area, theme::kBar, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const PageInfo& info : kPages) {
        if (has_page(document, info.page) &&
            rail_button(info, info.page == navigation.page && navigation.search.empty(),
                        has_changes(session, info.page), size)) {
            navigation.page = info.page;
            navigation.search.clear();
        }
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

}  // namespace tw::ui
