#include "ui/panels/inspector/inspector.h"

#include "core/base/params/rows.h"
#include "core/base/text.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "ui/layout/sections.h"
#include "ui/panels/inspector/layer_settings.h"
#include "ui/panels/inspector/rail.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

using theme::em;

void draw_generators(Session& session) {
    const std::span<const Choice> choices = param_at("generator").choices;
    const float gap = em(0.2F);
    constexpr int kColumns = 3;
    const float width = (room() + gap) / kColumns - gap;
    ImGui::Spacing();
    for (int index = 0; const Choice& choice : choices) {
        if (index % kColumns > 0) ImGui::SameLine(0, gap);
        const auto generator = static_cast<Generator>(index++);
        if (button(fmt::format("generator={}", choice.name), choice.label,
                   session.document().generator == generator ? Look::chosen : Look::plain, width))
            session.switch_generator(generator);
        tooltip(descriptor_of(generator).summary);
    }
    mark("generator");
    text(descriptor_of(session.document().generator).summary, theme::kDim, theme::small_font());
}

std::string level_role(const Document& document, int level) {
    const auto role = descriptor_of(document.generator).level_role;
    return level == 0 || role == nullptr
               ? page_info(level == 0 ? Page::trunk : Page::branches).summary
               : role(document, level);
}

// Where a row that a search has found lives.
std::string address_of(const Param& param) {
    const Section& section = section_of(param);
    return fmt::format(
        "{}: {}",
        section.page == Page::branches ? name_of_stems(param.index) : page_info(section.page).name,
        section.name);
}

// The rows of the document's layers that have all the words, by the layer's name.
std::vector<std::pair<std::string, Table>> found_in_layers(const Document& document,
                                                           std::string_view search) {
    const auto& list = document_table().list("layers");
    std::vector<std::pair<std::string, Table>> found;
    for (std::size_t layer = 0; layer < document.layers.size(); ++layer) {
        const std::string heading = fmt::format("Layer {}: {}", layer, document.layers[layer].name);
        Table rows;
        for (const Param& item_row : list.item_rows) {
            const Param row = in_words_of(document.layers[layer].organ.kind,
                                          list.row_at(item_row, layer), item_row.key);
            if (item_row.key != "on" && row.why_idle(document) == nullptr &&
                has_every_word(fmt::format("{} {} {} {}.{} {} {}", heading, row.label, row.key,
                                           identifier(document.layers[layer].name), item_row.key,
                                           row.alias, row.help),
                               search))
                rows.push_back(row);
        }
        if (!rows.empty()) found.emplace_back(heading, rows);
    }
    return found;
}

bool is_found(const Param& param, const Param* variation, std::string_view search) {
    return section_of(param).page != Page::none &&
           has_every_word(fmt::format("{} {} {} {} {}", param.label, param.key,
                                      variation != nullptr ? variation->alias : param.alias,
                                      address_of(param), param.help),
                          search);
}

bool is_beside_another(const Param& param, const Document& document) {
    return param.type == Type::curve && std::ranges::any_of(all_params(), [&](const Param& other) {
               return other.index == param.index && other.belongs_to(document) &&
                      curve_beside(other) == &param;
           });
}

const Param* variation_of(const Param& param) {
    const Param* next = &param + 1;
    return next != all_params().data() + all_params().size() && next->is_variation ? next : nullptr;
}

}  // namespace

void Inspector::draw_level_tabs() {
    const float gap = em(0.25F);
    const float eye = em(1.25F);
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x - em(1.2F) + gap) / kMarkedLevels - gap);
    const int shown = navigation_.page == Page::trunk ? 0 : navigation_.level;
    for (int level = 0; level < kMarkedLevels; ++level) {
        if (level > 0) ImGui::SameLine(0, gap);
        // One tab holds both buttons.
        const Vec2 corner = to_vec(ImGui::GetCursorScreenPos());
        ImGui::GetWindowDrawList()->AddRectFilled(
            to_im(corner), to_im(corner + Vec2(width, ImGui::GetFrameHeight())),
            level == shown ? theme::kFill : theme::kField, ImGui::GetStyle().FrameRounding);
        if (button(fmt::format("level:{}", level), name_of_stems(level),
                   level == shown ? Look::chosen : Look::plain, width - eye))
            navigation_.open_level(level);
        if (ImGui::IsItemHovered()) display_.lit_level = level;
        ImGui::SameLine(0, 0);
        const bool hidden = is_hidden(display_.hidden_levels, level);
        if (button(fmt::format("level:{}.eye", level), "", Look::quiet, eye))
            display_.hidden_levels ^= 1U << static_cast<unsigned>(level);
        text_over_item(hidden ? icon::kEyeShut : icon::kEye, 0.5F,
                       hidden ? theme::kWarning : theme::kDim);
        tooltip(hidden ? "Show these stems" : "Hide these stems in the view");
    }
    text(level_role(session_.document(), shown), theme::kDim, theme::small_font());
}

bool Inspector::draw_found_in_layers() {
    const auto found = found_in_layers(session_.document(), navigation_.search);
    for (const auto& [heading, rows] : found) {
        bool& folded = is_folded_[heading];
        if (section_heading(heading, folded)) folded = !folded;
        for (const Param& row : folded ? Table() : rows) rows_.draw_row(row, nullptr);
    }
    return !found.empty();
}

void Inspector::draw_sections(const std::function<std::string(const Param&)>& heading_of) {
    struct Shown {
        std::string heading;
        const Section* section;
        std::vector<const Param*> rows;
    };
    std::vector<Shown> shown;
    for (const Param& param : all_params()) {
        const std::string heading =
            param.belongs_to(session_.document()) && !param.is_variation ? heading_of(param) : "";
        if (heading.empty() || (param.has(trait::kOfScan) && !has_scan(session_.document())))
            continue;
        const auto known = std::ranges::find(shown, heading, &Shown::heading);
        (known == shown.end() ? shown.emplace_back(Shown{heading, &section_of(param)}) : *known)
            .rows.push_back(&param);
    }
    const bool is_search = !trimmed(navigation_.search).empty();
    if (!is_search)
        std::ranges::stable_sort(shown, {}, [](const Shown& one) { return one.section->order(); });
    for (const auto& [heading, section, rows] : shown) {
        bool& folded =
            is_folded_.try_emplace(heading, !is_search && section->starts_folded()).first->second;
        if (section_heading(heading, folded)) folded = !folded;
        if (folded) continue;
        for (const Param* row : rows)
            control_of(*row) == Control::grammar ? grammar_.draw(*row)
                                                 : rows_.draw_row(*row, variation_of(*row));
    }
    if (is_search && !draw_found_in_layers() && shown.empty())
        text("No setting has all of those words.", theme::kDim);
}

void Inspector::draw_page(const DrawExtra& above, const DrawExtra& first) {
    const PageInfo& info = page_info(navigation_.page);
    text(info.name, theme::kText, theme::large_font());
    const bool has_tabs = (info.page == Page::trunk || info.page == Page::branches) &&
                          has_page(session_.document(), Page::branches);
    has_tabs ? draw_level_tabs() : text(info.summary, theme::kDim, theme::small_font());
    above(info.page);
    ImGui::BeginChild(info.name);
    first(info.page);
    if (info.page == Page::tree) draw_generators(session_);
    draw_sections([&](const Param& param) {
        const Section& section = section_of(param);
        // The Foliage page shows the generator's leaves with the layer that they belong to.
        return section.page == info.page && !param.has(trait::kPlainLeaves) &&
                       (info.page != Page::branches || param.index == navigation_.level) &&
                       !is_beside_another(param, session_.document())
                   ? section.name
                   : "";
    });
    ImGui::EndChild();
}

void Inspector::draw(Rect area, const DrawExtra& above, const DrawExtra& first) {
    const float edge = area.lower.x + em(4.4F);
    display_.lit_level = -1;
    draw_rail(session_, navigation_, {area.lower, {edge, area.upper.y}});
    begin_area("inspector", {{edge, area.lower.y}, area.upper}, theme::kPanel, {0, em(0.7F)});
    ImGui::Indent(em(0.9F));
    if (std::exchange(navigation_.wants_search, false)) focus_next_field();
    search_field("search.field", "Find a setting", navigation_.search, room());
    ImGui::Spacing();
    if (trimmed(navigation_.search).empty()) {
        draw_page(above, first);
    } else {
        ImGui::BeginChild("found");
        draw_sections([&](const Param& param) {
            return is_found(param, variation_of(param), navigation_.search) ? address_of(param)
                                                                            : "";
        });
        ImGui::EndChild();
    }
    mark("inspector");
    ImGui::Unindent(em(0.9F));
    ImGui::End();
}

}  // namespace tw::ui
