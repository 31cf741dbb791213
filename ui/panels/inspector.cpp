#include "ui/panels/inspector.h"

#include "core/base/text.h"
#include "ui/pages.h"
#include "ui/panels/edit_list.h"
#include "ui/panels/lods.h"
#include "ui/panels/rail.h"

namespace tw::ui {
namespace {

using theme::em;

const char* summary_of(Generator generator) {
    switch (generator) {
        case Generator::growth: return "Grow it year by year, competing for light.";
        case Generator::lsystem: return "Write the tree as a grammar.";
        case Generator::weber_penn: break;
    }
    return "Set each level of branches directly.";
}

void draw_generators(Session& session) {
    const std::span<const Choice> choices = param_at("generator").choices;
    const float gap = em(0.2F);
    const float width = (room() + gap) / static_cast<float>(choices.size()) - gap;
    ImGui::Spacing();
    for (int index = 0; const Choice& choice : choices) {
        if (index > 0) ImGui::SameLine(0, gap);
        const auto generator = static_cast<Generator>(index++);
        if (button(fmt::format("generator={}", choice.name), choice.label,
                   session.document().generator == generator ? Look::chosen : Look::plain, width))
            session.switch_generator(generator);
        tooltip(summary_of(generator));
    }
    mark("generator");
    text(summary_of(session.document().generator), theme::kDim, theme::small_font());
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
    return level == 1 ? "All the main branches, which grow on the trunk."
                      : fmt::format("All the stems that grow on level {}.", level - 1);
}

void draw_level_tabs(Workbench& bench) {
    const float gap = em(0.25F);
    const float eye = em(1.25F);
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x - em(1.2F) + gap) / kMarkedLevels - gap);
    const int shown = bench.page == Page::trunk ? 0 : bench.level;
    for (int level = 0; level < kMarkedLevels; ++level) {
        if (level > 0) ImGui::SameLine(0, gap);
        // One tab holds both buttons.
        const Vec2 corner = to_vec(ImGui::GetCursorScreenPos());
        ImGui::GetWindowDrawList()->AddRectFilled(
            to_im(corner), to_im(corner + Vec2(width, ImGui::GetFrameHeight())),
            level == shown ? theme::kFill : theme::kField, ImGui::GetStyle().FrameRounding);
        if (button(fmt::format("level:{}", level), name_of_stems(level),
                   level == shown ? Look::chosen : Look::plain, width - eye))
            bench.open_level(level);
        if (ImGui::IsItemHovered()) bench.view.lit_level = level;
        ImGui::SameLine(0, 0);
        const bool hidden = is_hidden(bench.view.hidden_levels, level);
        if (button(fmt::format("level:{}.eye", level), "", Look::quiet, eye))
            bench.view.hidden_levels ^= 1U << static_cast<unsigned>(level);
        text_over_item(hidden ? icon::kEyeShut : icon::kEye, 0.5F,
                       hidden ? theme::kWarning : theme::kDim);
        tooltip(hidden ? "Show these stems" : "Hide these stems in the view");
    }
    text(shown == 0 ? page_info(Page::trunk).summary : level_role(bench.session.document(), shown),
         theme::kDim, theme::small_font());
}

// Where a row that a search has found lives.
std::string address_of(const Param& param) {
    return fmt::format(
        "{}: {}",
        param.page == Page::branches ? name_of_stems(param.index) : page_info(param.page).name,
        param.section);
}

bool is_found(const Param& param, const Param* variation, std::string_view search) {
    return param.page != Page::none &&
           has_every_word(fmt::format("{} {} {} {} {}", param.label, param.key,
                                      variation != nullptr ? variation->alias : param.alias,
                                      address_of(param), param.help),
                          search);
}

const Param* variation_of(const Param& param) {
    const Param* next = &param + 1;
    return next != all_params().data() + all_params().size() && next->is_variation ? next : nullptr;
}

}  // namespace

void Inspector::draw_sections(Workbench& bench,
                              const std::function<std::string(const Param&)>& section_of) {
    struct Section {
        std::string name;
        std::vector<const Param*> rows;
    };
    std::vector<Section> sections;
    for (const Param& param : all_params()) {
        const std::string name = param.belongs_to(bench.session.document()) && !param.is_variation
                                     ? section_of(param)
                                     : "";
        if (name.empty()) continue;
        const auto known = std::ranges::find(sections, name, &Section::name);
        (known == sections.end() ? sections.emplace_back(Section{name}) : *known)
            .rows.push_back(&param);
    }
    for (const char* last : {"Preset", "Advanced"})
        std::ranges::stable_partition(sections,
                                      [&](const Section& section) { return section.name != last; });
    for (const auto& [name, rows] : sections) {
        const bool folded = folded_.contains(name);
        if (section_heading(name, folded) && folded_.erase(name) == 0) folded_.insert(name);
        if (folded) continue;
        for (const Param* row : rows)
            row->key == "lsystem.rules" ? grammar_.draw(bench, *row)
                                        : bench.rows.draw_row(*row, variation_of(*row));
    }
    if (sections.empty() && !bench.search.empty())
        text("No setting has all of those words.", theme::kDim);
}

void Inspector::draw_page(Workbench& bench) {
    const PageInfo& info = page_info(bench.page);
    text(info.name, theme::kText, theme::large_font());
    const bool has_tabs = (bench.page == Page::trunk || bench.page == Page::branches) &&
                          has_page(bench.session.document(), Page::branches);
    has_tabs ? draw_level_tabs(bench) : text(info.summary, theme::kDim, theme::small_font());
    if (info.page == Page::foliage || info.page == Page::bark) swatch_.draw(bench);
    ImGui::BeginChild(info.name);
    if (info.page == Page::essentials) essentials_.draw(bench);
    if (info.page == Page::edits) draw_edit_list(bench);
    if (info.page == Page::tree) draw_generators(bench.session);
    if (info.page == Page::lod) draw_lod_panel(bench);
    draw_sections(bench, [&](const Param& param) {
        return param.page == info.page &&
                       (info.page != Page::branches || param.index == bench.level)
                   ? param.section
                   : "";
    });
    ImGui::EndChild();
}

void Inspector::draw(Workbench& bench, Rect area) {
    const float edge = area.lower.x + em(4.4F);
    bench.view.lit_level = -1;
    draw_rail(bench, {area.lower, {edge, area.upper.y}});
    begin_area("inspector", {{edge, area.lower.y}, area.upper}, theme::kPanel, {0, em(0.7F)});
    ImGui::Indent(em(0.9F));
    if (std::exchange(bench.wants_search, false)) focus_next_field();
    search_field("search.field", "Find a setting", bench.search, room());
    ImGui::Spacing();
    if (trimmed(bench.search).empty()) {
        draw_page(bench);
    } else {
        ImGui::BeginChild("found");
        draw_sections(bench, [&](const Param& param) {
            return is_found(param, variation_of(param), bench.search) ? address_of(param) : "";
        });
        ImGui::EndChild();
    }
    mark("inspector");
    ImGui::Unindent(em(0.9F));
    ImGui::End();
}

}  // namespace tw::ui
