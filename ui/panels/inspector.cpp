#include "ui/panels/inspector.h"

#include "core/params/table.h"
#include "ui/panels/lods.h"

namespace tw::ui {
namespace {

using theme::em;

struct PageInfo {
    Page page;
    const char* icon;
    const char* name;
    const char* summary;
};

constexpr std::array<PageInfo, 10> kPages{{
    {Page::tree, icon::kTree, "Tree", "Its size and overall form."},
    {Page::trunk, icon::kTrunk, "Trunk", "The first stem, from which all others grow."},
    {Page::branches, icon::kBranches, "Branches", "Each level grows on the one before."},
    {Page::leaves, icon::kSprig, "Leaves", "How many there are, and how they hang."},
    {Page::pruning, icon::kScissors, "Pruning", "Trims the crown to an outline."},
    {Page::foliage, icon::kLeaf, "Leaf look", "The outline and colours of one leaf."},
    {Page::bark, icon::kBark, "Bark", "The surface of the stems."},
    {Page::lod, icon::kLayers, "LODs", "Lighter versions for games, made to a budget."},
    {Page::scene, icon::kSun, "Scene", "Season, weather and light."},
    {Page::view, icon::kEye, "View", "How the picture is drawn."},
}};

bool rail_button(const PageInfo& info, bool chosen, float width) {
    const bool pressed = ImGui::InvisibleButton(
        info.name, {width, std::min(em(3.3F), ImGui::GetWindowHeight() / kPages.size())});
    mark(fmt::format("page:{}", info.name));
    const Rect item = last_item();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (chosen || ImGui::IsItemHovered())
        draw.AddRectFilled(to_im(item.lower), to_im(item.upper), theme::kPanel);
    if (chosen)
        draw.AddRectFilled(to_im(item.lower), {item.lower.x + em(0.2F), item.upper.y},
                           theme::kAccent);
    const auto centred = [&](ImFont* font, const char* words, float top, ImU32 colour) {
        ImGui::PushFont(font);
        draw.AddText(
            {std::round(item.centre().x - ImGui::CalcTextSize(words).x / 2), item.lower.y + top},
            colour, words);
        ImGui::PopFont();
    };
    centred(theme::large_font(), info.icon, em(0.45F), chosen ? theme::kAccent : theme::kDim);
    centred(theme::small_font(), info.name, em(2), chosen ? theme::kText : theme::kDim);
    return pressed;
}

void draw_generators(Session& session) {
    constexpr std::array kHelp{"Set each level of branches directly.",
                               "Grow the tree year by year, in competition for light.",
                               "Write the tree as a grammar."};
    const float gap = em(0.2F);
    const float width = (ImGui::GetContentRegionAvail().x - em(1.4F) - 2 * gap) / 3;
    ImGui::Spacing();
    for (int index = 0; const Choice& choice : param_at("generator").choices) {
        const auto generator = static_cast<Generator>(index);
        if (index > 0) ImGui::SameLine(0, gap);
        if (button(fmt::format("generator={}", choice.name), choice.label,
                   session.document().generator == generator ? Look::chosen : Look::plain, width))
            session.switch_generator(generator);
        tooltip(kHelp.at(index++));
    }
    mark("generator");
}

std::string level_role(const Document& document, int level) {
    if (document.generator == Generator::growth)
        return level == Growth::kLevelSets - 1
                   ? "Overrides the Tree page for this level and deeper."
                   : "Overrides the Tree page for this level.";
    const WeberPenn& tree = document.weber_penn;
    const bool reused =
        level == WeberPenn::kLevelSets - 1 && tree.level_count > WeberPenn::kLevelSets;
    if (reused)
        return fmt::format("Levels {} to {} all use these settings.", level, tree.level_count - 1);
    if (level == tree.level_count) return "This level is the leaves: only its angles count.";
    if (level > tree.level_count) return "Unused. Raise Levels on the Tree page to reach it.";
    return level == 1 ? "The main branches, which grow on the trunk."
                      : fmt::format("The stems that grow on level {}.", level - 1);
}

}  // namespace

void Inspector::draw_rail(const Document& document, Rect area) {
    begin_area("rail", area, theme::kBar, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const PageInfo& info : kPages) {
        const bool has_rows = std::ranges::any_of(all_params(), [&](const Param& param) {
            return param.page == info.page && param.belongs_to(document);
        });
        if (!has_rows && page_ == info.page) page_ = Page::tree;
        if (has_rows && rail_button(info, info.page == page_, area.size().x)) page_ = info.page;
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

void Inspector::draw_level_tabs(const Document& document) {
    constexpr int kTabs = WeberPenn::kLevelSets - 1;
    const float width = (ImGui::GetContentRegionAvail().x - em(0.9F) -
                         (kTabs - 1) * ImGui::GetStyle().ItemSpacing.x) /
                        kTabs;
    ImGui::Spacing();
    for (int level = 1; level <= kTabs; ++level) {
        if (level > 1) ImGui::SameLine();
        if (button(fmt::format("level:{}", level), fmt::format("Level {}", level),
                   level == level_ ? Look::chosen : Look::plain, width))
            level_ = level;
    }
    text(level_role(document, level_), theme::kDim, theme::small_font());
}

bool Inspector::draw_section_heading(const std::string& section) {
    ImGui::Dummy({0, em(0.1F)});
    const bool folded = folded_.contains(section);
    if (ImGui::InvisibleButton(("section " + section).c_str(),
                               {ImGui::GetContentRegionAvail().x - em(1.4F), em(1.5F)})) {
        if (folded_.erase(section) == 0) folded_.insert(section);
    }
    mark("section:" + section);
    const Rect item = last_item();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddLine(to_im(item.lower), {item.upper.x, item.lower.y}, theme::kField);
    ImGui::PushFont(theme::heading_font());
    draw.AddText({item.lower.x, item.lower.y + em(0.45F)}, theme::kText, section.c_str());
    draw.AddText({item.upper.x - em(), item.lower.y + em(0.45F)},
                 ImGui::IsItemHovered() ? theme::kText : theme::kDim,
                 folded ? icon::kRight : icon::kDown);
    ImGui::PopFont();
    return !folded;
}

void Inspector::draw_sections(Workbench& bench) {
    const auto is_shown = [&](const Param& param) {
        return param.page == page_ && param.belongs_to(bench.session.document()) &&
               !param.is_variation && (page_ != Page::branches || param.index == level_);
    };
    const std::span<const Param> params = all_params();
    std::vector<std::string> sections;
    for (const Param& param : params) {
        if (is_shown(param) && std::ranges::find(sections, param.section) == sections.end())
            sections.push_back(param.section);
    }
    std::ranges::stable_partition(sections,
                                  [](const std::string& section) { return section != "Preset"; });
    std::ranges::stable_partition(sections,
                                  [](const std::string& section) { return section != "Advanced"; });
    for (const std::string& section : sections) {
        if (!draw_section_heading(section)) continue;
        for (std::size_t i = 0; i < params.size(); ++i) {
            if (!is_shown(params[i]) || params[i].section != section) continue;
            if (params[i].key == "lsystem.rules") {
                grammar_.draw(bench, params[i]);
                continue;
            }
            bench.rows.draw_row(params[i], i + 1 < params.size() && params[i + 1].is_variation
                                               ? &params[i + 1]
                                               : nullptr);
        }
    }
}

void Inspector::draw(Workbench& bench, Rect area) {
    const float edge = area.lower.x + em(4.4F);
    draw_rail(bench.session.document(), {area.lower, {edge, area.upper.y}});
    begin_area("inspector", {{edge, area.lower.y}, area.upper}, theme::kPanel, {0, em(0.8F)});
    ImGui::Indent(em(0.9F));
    const PageInfo& info = *std::ranges::find(kPages, page_, &PageInfo::page);
    text(info.name, theme::kText, theme::large_font());
    page_ == Page::branches ? draw_level_tabs(bench.session.document())
                            : text(info.summary, theme::kDim, theme::small_font());
    ImGui::BeginChild(info.name);
    if (page_ == Page::tree) draw_generators(bench.session);
    if (page_ == Page::lod) draw_lod_panel(bench);
    draw_sections(bench);
    ImGui::EndChild();
    mark("inspector");
    ImGui::Unindent(em(0.9F));
    ImGui::End();
}

}  // namespace tw::ui
