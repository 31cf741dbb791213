#include "ui/panels/export_dialog.h"

#include "core/base/limits.h"
#include "core/lod/chain.h"
#include "core/params/table.h"
#include "ui/export_jobs.h"
#include "ui/widgets.h"

namespace tw::ui {
namespace {

using theme::em;

constexpr float kExportColumn = 21;
constexpr float kExportControl = 11.5F;

std::string level_label(const Workbench& bench, std::optional<int> level) {
    if (!level) return "Every LOD";
    if (level == billboard_level(bench.session.document())) return "Billboard";
    if (level == 0) return "LOD 0, full detail";
    return fmt::format("LOD {}, {}", *level,
                       with_commas(bench.session.document().lod.budgets[*level - 1]));
}

void draw_caption(std::string_view label, std::string_view help) {
    ImGui::Dummy({em(kExportColumn - kExportControl - 0.5F), ImGui::GetFrameHeight()});
    const Rect item = last_item();
    text_in({item.lower - Vec2(ImGui::GetStyle().FramePadding.x, 0), item.upper}, label, 0);

    tooltip(help);
    ImGui::SameLine(0, em(0.5F));
}

void draw_formats(Workbench& bench, std::string& name) {
    Format& chosen = bench.settings.export_format;
    if (const Result<Format> typed = format_of(name); typed && *typed != Format::preset)
        chosen = *typed;
    for (const FormatInfo& info : all_formats()) {
        if (info.format == Format::preset) continue;
        if (info.format != Format::glb) ImGui::SameLine(0, em(0.25F));
        if (button(fmt::format("export{}", info.extension), info.label,
                   info.format == chosen ? Look::chosen : Look::plain, em(4))) {
            name = (format_of(name) ? Path(name).replace_extension() : Path(name)).string() +
                   std::string(info.extension);
            chosen = info.format;
        }
    }
    bench.browser.prefer(std::string(info_of(chosen).extension));
    const float top = ImGui::GetCursorPosY();
    wrapped_text(info_of(chosen).help, em(kExportColumn), theme::kDim);
    ImGui::SetCursorPosY(top + em(2.6F));
}

void draw_budget(Workbench& bench) {
    const std::optional<int> level = options_for_tree(bench).level;
    std::vector<int> budgets = bench.session.document().lod.budgets;
    if (!level || *level < 1 || *level > std::ssize(budgets)) return;
    Param budget = param_at("lod.budgets");
    budget.key = "export.budget";
    budget.type = Type::integer;
    draw_caption("Triangles", "This LOD's budget, which is saved with the tree.");
    if (const auto count = bench.rows.draw_loose(budget, budgets[*level - 1], em(kExportControl))) {
        budgets[*level - 1] = static_cast<int>(*count);
        bench.session.edit(param_at("lod.budgets"), budgets);
    }
}

void draw_levels(Workbench& bench) {
    const std::optional<int> chosen = options_for_tree(bench).level;
    draw_caption("Detail", "From LOD 1 on, the tree is made to a budget of triangles.");
    if (!begin_dropdown("export.lod", level_label(bench, chosen), em(kExportControl))) return;
    const int last = billboard_level(bench.session.document());
    for (int index = 0; index <= last + 1; ++index) {
        const std::optional<int> level = index <= last ? std::optional(index) : std::nullopt;
        const std::string label = level_label(bench, level);
        if (list_item("export.lod=" + label, label, level == chosen))
            bench.settings.export_options.level = level;
    }
    ImGui::EndPopup();
}

void draw_export_row(const ExportRow& row, ExportOptions& options) {
    const std::string name = fmt::format("export.{}", row.key);
    draw_caption(row.label, row.help);
    if (row.choices.empty()) {
        bool value = std::get<bool>(row.get(options));
        ImGui::PushID(name.c_str());
        if (toggle(value)) row.set(options, value);
        ImGui::PopID();
        mark(name);
        tooltip(row.help);
        return;
    }
    const int chosen = std::get<int>(row.get(options));
    if (const auto picked = choice_dropdown(name, row.choices, chosen, em(kExportControl)))
        row.set(options, *picked);
    tooltip(row.help);
}

void draw_counts(Workbench& bench) {
    const ExportOptions options = options_for_tree(bench);
    const TriangleCounter::Counts* counts =
        bench.counter.counts_for(bench.session.document(), bench.settings.export_format, options);
    if (counts == nullptr) {
        text("Counting triangles…", theme::kDim);
    } else if (!counts->fault.empty()) {
        wrapped_text(sentence(counts->fault), em(kExportColumn), theme::kError);
    } else if (!counts->by_level.empty()) {
        std::string words;
        for (const std::size_t count : counts->by_level)
            words += (words.empty() ? "" : "  ·  ") + with_commas(count);
        wrapped_text(
            fmt::format("{} triangles{}", words, bench.variations > 1 ? " in the first tree" : ""),
            em(kExportColumn), theme::kAccent);
        mark("export.triangles=" + words);
    }
}

void draw_export_choices(Workbench& bench, std::string& name) {
    draw_formats(bench, name);
    const Format format = bench.settings.export_format;
    ExportOptions& options = bench.settings.export_options;
    if (is_mesh(format) && !in_force(options, format).skeleton) {
        draw_levels(bench);
        draw_budget(bench);
    }
    for (const ExportRow& row : export_rows()) {
        if (row.why_idle(format, options) != nullptr) continue;
        draw_export_row(row, options);
        if (row.key != "wind" || options.wind != WindForm::bones) continue;
        draw_caption(param_at("lod.bones").label, param_at("lod.bones").help);
        bench.rows.draw_control(param_at("lod.bones"), em(kExportControl));
    }
    if (!is_mesh(format)) return;
    const Param variations{.key = "export.variations",
                           .type = Type::integer,
                           .range = {1, kMostSeeds},
                           .slider = {1, 20}};
    draw_caption("Trees",
                 "One for each seed from this one on. Edits by hand belong to their own seed.");
    if (const auto count = bench.rows.draw_loose(variations, bench.variations, em(kExportControl)))
        bench.variations = static_cast<int>(*count);
    draw_caption("Open in Blender",
                 "Once they are written, Blender starts with them side by side.");
    toggle(bench.export_opens_blender);
    mark("export.blender");
    ImGui::Spacing();
    draw_counts(bench);
}

}  // namespace

void ask_to_export(Workbench& bench) {
    std::vector<std::string> extensions;
    for (const FormatInfo& info : all_formats()) {
        if (info.format != Format::preset) extensions.emplace_back(info.extension);
    }
    bench.variations = 1;
    bench.browser.ask(
        {.title = "Export",
         .verb = "Export",
         .extensions = extensions,
         .start = bench.suggested_name(info_of(bench.settings.export_format).extension),
         .writing = true,
         .side_width = kExportColumn,
         .draw_options = [&bench](std::string& name) { draw_export_choices(bench, name); },
         .files_written = [&bench](const Path& path) { return files_of_export(bench, path); },
         .accept = [&bench](const Path& path) { accept_export(bench, path); }});
}

}  // namespace tw::ui
