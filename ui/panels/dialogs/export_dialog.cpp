#include "ui/panels/dialogs/export_dialog.h"

#include "core/base/limits.h"
#include "core/document/table/table.h"
#include "core/lod/chain.h"
#include "ui/state/tree_files.h"
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

using theme::em;

constexpr float kExportColumn = 21;
constexpr float kExportControl = 11.5F;

std::string lod_label(const ExportDialog& dialog, std::optional<int> lod) {
    if (!lod) return "Every LOD";
    if (lod == billboard_lod(dialog.session.document())) return "Billboard";
    if (lod == 0)
        return dialog.exporter.options_for_tree().max_size > 0 ? "As much as fits"
                                                               : "LOD 0, full detail";
    return fmt::format("LOD {}, {}", *lod,
                       with_commas(dialog.session.document().lod.budgets[*lod - 1]));
}

void draw_caption(std::string_view label, std::string_view help) {
    ImGui::Dummy({em(kExportColumn - kExportControl - 0.5F), ImGui::GetFrameHeight()});
    const Rect item = last_item();
    text_in({item.lower - Vec2(ImGui::GetStyle().FramePadding.x, 0), item.upper}, label, 0);

    tooltip(help);
    ImGui::SameLine(0, em(0.5F));
}

void give_extension(std::string& name, Format format) {
    name = (format_of(name) ? Path(name).replace_extension() : Path(name)).string() +
           std::string(info_of(format).extension);
}

void draw_formats(const ExportDialog& dialog, std::string& name) {
    Format& chosen = dialog.exporter.choices().format;
    if (const Result<Format> typed = format_of(name); typed && !is_editable(*typed))
        chosen = *typed;
    constexpr int kFormatsAcross = 5;
    for (int shown = 0; const FormatInfo& info : all_formats()) {
        if (is_editable(info.format)) continue;
        if (shown++ % kFormatsAcross != 0) ImGui::SameLine(0, em(0.25F));
        if (button(fmt::format("export{}", info.extension), info.label,
                   info.format == chosen ? Look::chosen : Look::plain,
                   em(kExportColumn / kFormatsAcross - 0.2F))) {
            give_extension(name, info.format);
            chosen = info.format;
        }
    }
    dialog.browser.prefer(std::string(info_of(chosen).extension));
    const float top = ImGui::GetCursorPosY();
    wrapped_text(info_of(chosen).help, em(kExportColumn), theme::kDim);
    ImGui::SetCursorPosY(top + em(2.6F));
}

void draw_budget(const ExportDialog& dialog) {
    const std::optional<int> lod = dialog.exporter.options_for_tree().lod;
    std::vector<int> budgets = dialog.session.document().lod.budgets;
    if (!lod || *lod < 1 || *lod > std::ssize(budgets) ||
        dialog.exporter.choices().options.max_size > 0)
        return;
    ParamSpec budget = param_at("lod.budgets").named("export.budget");
    budget.type = Type::integer;
    draw_caption("Triangles", "This LOD's budget, which is saved with the tree.");
    if (const auto count = dialog.rows.draw_loose(budget, budgets[*lod - 1], em(kExportControl))) {
        budgets[*lod - 1] = static_cast<int>(*count);
        dialog.session.edit(param_at("lod.budgets"), budgets);
    }
}

void draw_lods(const ExportDialog& dialog) {
    const std::optional<int> chosen = dialog.exporter.options_for_tree().lod;
    draw_caption("Detail", "From LOD 1 on, the tree is made to a budget of triangles.");
    if (!begin_dropdown("export.lod", lod_label(dialog, chosen), em(kExportControl))) return;
    const int last = billboard_lod(dialog.session.document());
    for (int index = 0; index <= last + 1; ++index) {
        const std::optional<int> lod = index <= last ? std::optional(index) : std::nullopt;
        const std::string label = lod_label(dialog, lod);
        if (list_item("export.lod=" + label, label, lod == chosen))
            dialog.exporter.choices().options.lod = lod;
    }
    ImGui::EndPopup();
}

void draw_export_row(const ExportRow& row, ExportChoices& choices, ParamRows& rows) {
    const std::string name = fmt::format("export.{}", row.key);
    draw_caption(row.label, row.help);
    if (row.type == Type::number) {
        if (const auto value = rows.draw_loose(row.named(name), std::get<float>(row.get(choices)),
                                               em(kExportControl)))
            row.set(choices, static_cast<float>(*value));
        tooltip(row.help);
        return;
    }
    if (row.choices.empty()) {
        bool value = std::get<bool>(row.get(choices));
        ImGui::PushID(name.c_str());
        if (toggle(value)) row.set(choices, value);
        ImGui::PopID();
        mark(name);
        tooltip(row.help);
        return;
    }
    const int chosen = std::get<int>(row.get(choices));
    if (const auto picked = choice_dropdown(name, row.choices, chosen, em(kExportControl)))
        row.set(choices, *picked);
    tooltip(row.help);
}

void draw_forecast(const ExportDialog& dialog) {
    const Result<ExportSize>* size = dialog.exporter.forecast.size_of(
        dialog.session.document(),
        {dialog.exporter.choices().format, dialog.exporter.options_for_tree()});
    if (size == nullptr) {
        text("Working out the size…", theme::kDim);
        // Its triangles will need a line, and the buttons must not move from under the pointer.
        if (is_mesh(dialog.exporter.choices().format)) text("");
        return;
    }
    if (!*size) {
        wrapped_text(sentence(replaced(size->error().message, "--max-size", "the largest size")),
                     em(kExportColumn), theme::kError);
        return;
    }
    const double megabytes = static_cast<double>((*size)->bytes) / kMegabyte;
    const std::string bytes = fmt::format("{:.{}f} MB", megabytes,
                                          megabytes < 1     ? 2
                                          : megabytes < 100 ? 1
                                                            : 0);
    text(bytes + (dialog.exporter.variations > 1 ? " for the first tree" : ""), theme::kAccent);
    mark("export.size=" + bytes);
    if ((*size)->triangles.empty()) return;
    std::string words;
    for (const std::size_t count : (*size)->triangles)
        words += (words.empty() ? "" : "  ·  ") + with_commas(count);
    wrapped_text(words + ((*size)->triangles.size() > 1 ? " triangles, by LOD" : " triangles"),
                 em(kExportColumn), theme::kAccent);
    mark("export.triangles=" + words);
}

void draw_target(const ExportRow& row, const ExportDialog& dialog, std::string& name) {
    ExportChoices& choices = dialog.exporter.choices();
    draw_caption(row.label, row.help);
    if (const auto picked =
            choice_dropdown("export.target", row.choices, static_cast<int>(choices.options.target),
                            em(kExportControl))) {
        const float max_size = choices.options.max_size;
        choices = choices_for(static_cast<Target>(*picked));
        choices.options.max_size = max_size;
        give_extension(name, choices.format);
    }
    tooltip(row.help);
}

// A target sets them all, so they stay out of the way until they are asked for.
void draw_game_rows(std::span<const ExportRow> rows, const ExportDialog& dialog) {
    ExportChoices& choices = dialog.exporter.choices();
    const auto is_in_use = [&](const ExportRow& row) { return row.why_idle(choices) == nullptr; };
    if (std::ranges::none_of(rows, is_in_use)) return;
    const auto changed = std::ranges::count_if(rows, [&](const ExportRow& row) {
        return is_in_use(row) && row.get(choices) != row.get({});
    });
    draw_caption("For games",
                 "One material, an imposter, collision, baked shade, normals and shaders.");
    if (button("export.games", changed > 0 ? fmt::format("{} in use…", changed) : "Options…",
               Look::plain, em(kExportControl)))
        ImGui::OpenPopup("games");
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.8F), em(0.8F)});
    const bool is_open = ImGui::BeginPopup("games");
    ImGui::PopStyleVar();
    if (!is_open) return;
    for (const ExportRow& row : rows) {
        if (is_in_use(row)) draw_export_row(row, choices, dialog.rows);
    }
    ImGui::EndPopup();
}

void draw_export_choices(const ExportDialog& dialog, std::string& name) {
    draw_formats(dialog, name);
    ExportChoices& choices = dialog.exporter.choices();
    const std::span<const ExportRow> rows = export_rows();
    if (rows[0].why_idle(choices) == nullptr) draw_target(rows[0], dialog, name);
    const Format format = choices.format;
    const auto first_for_games = std::ranges::find(rows, kFirstGameRow, &ExportRow::key);
    const ExportOptions& options = choices.options;
    if (is_mesh(format) && !in_force(options, format).skeleton) {
        draw_lods(dialog);
        draw_budget(dialog);
    }
    for (const ExportRow& row : std::span(rows.begin() + 1, first_for_games)) {
        if (row.why_idle(choices) != nullptr) continue;
        draw_export_row(row, choices, dialog.rows);
        if (row.key != "wind" || options.wind != WindForm::bones) continue;
        draw_caption(param_at("lod.bones").label, param_at("lod.bones").help);
        dialog.rows.draw_control(param_at("lod.bones"), em(kExportControl));
    }
    draw_game_rows({first_for_games, rows.end()}, dialog);
    if (!is_mesh(format)) return;
    const ParamSpec variations{.key = "export.variations",
                               .type = Type::integer,
                               .range = {1, kMostSeeds},
                               .slider = {1, 20}};
    draw_caption("Trees",
                 "One for each seed from this one on. Edits by hand belong to their own seed.");
    if (const auto count =
            dialog.rows.draw_loose(variations, dialog.exporter.variations, em(kExportControl)))
        dialog.exporter.variations = static_cast<int>(*count);
    draw_caption("Open in Blender",
                 "Once they are written, Blender starts with them side by side.");
    toggle(dialog.exporter.opens_blender);
    mark("export.blender");
    ImGui::Spacing();
    draw_forecast(dialog);
}

}  // namespace

void ask_to_export(const ExportDialog& dialog) {
    std::vector<std::string> extensions;
    for (const FormatInfo& info : all_formats()) {
        if (!is_editable(info.format)) extensions.emplace_back(info.extension);
    }
    dialog.exporter.variations = 1;
    dialog.browser.ask(
        {.title = "Export",
         .verb = "Export",
         .extensions = extensions,
         .start =
             suggested_name(dialog.session, info_of(dialog.exporter.choices().format).extension),
         .writing = true,
         .side_width = kExportColumn,
         .draw_options = [dialog](std::string& name) { draw_export_choices(dialog, name); },
         .files_written = [dialog](const Path& path) { return dialog.exporter.files_of(path); },
         .accept = [dialog](const Path& path) { dialog.exporter.start(path); }});
}

}  // namespace tw::ui
