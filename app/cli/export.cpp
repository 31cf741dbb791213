// treewright export
#include "app/blender.h"
#include "app/cli/progress_bar.h"
#include "app/platform/user_folders.h"
#include "core/base/params/values.h"
#include "core/export/batch.h"
#include "core/settings/settings.h"

namespace tw::cli {
namespace {

Result<ExportOptions> chosen_export(const Options& options, const Document& document, Format format,
                                    const Console& console) {
    const Result<std::optional<int>> lod = chosen_lod(options, document);
    if (!lod) return lod.error();
    ExportChoices chosen{format};
    for (const ExportRow& row : export_rows()) {
        const auto given = options.export_flags.find(row.key);
        if (given == options.export_flags.end()) continue;
        const Result<Value> value =
            parse_value(row.named(fmt::format("--{}", row.key)), given->second);
        if (!value) return value.error();
        row.set(chosen, *value);
        // It is the first row, so the other flags can overrule it.
        if (row.key == "target" && row.why_idle(chosen) == nullptr)
            chosen.options = choices_for(chosen.options.target).options;
    }
    chosen.options.leaves = !options.no_leaves;
    if (options.lod) chosen.options.lod = *lod;
    for (const ExportRow& row : export_rows()) {
        const char* reason = row.why_idle(chosen);
        const bool is_of_target =
            row.key == "shaders" && chosen.options.shaders != EngineShaders::none;
        if (reason != nullptr && (is_of_target || options.export_flags.contains(row.key)))
            console.warn({fmt::format("--{} is ignored. {}", row.key, reason)});
    }
    return chosen.options;
}

Result<Exported> write(const Options& options, const Document& document,
                       const ExportOptions& chosen, const Console& console) {
    const DeferredInterrupts until_tidy;
    const ProgressBar bar(console);
    if (!options.seeds) return export_tree(document, options.output, chosen, bar.progress());
    const Result<SeedRange> seeds = parse_seeds(*options.seeds);
    if (!seeds) return seeds.error();
    return export_seeds(document, *seeds, options.output, chosen, bar.progress());
}

Result<Path> blender_for(Format format, const Console& console) {
    if (!holds(format, Holds::for_blender))
        return fail("Blender cannot open a {} file", info_of(format).extension);
    const Result<Settings> settings = load_settings(settings_file());
    if (!settings) console.warn({settings.error().message});
    return find_blender(settings ? settings->blender : Path());
}

}  // namespace

Result<> run_export(const Options& options, const Console& console) {
    const Result<Format> format = format_of(options.output);
    if (!format) return format.error();
    const Result<Path> blender = options.open_in_blender ? blender_for(*format, console) : Path();
    if (!blender) return blender.error();
    const Result<Document> document = chosen_document(options, console);
    if (!document) return document.error();
    const Result<ExportOptions> chosen = chosen_export(options, *document, *format, console);
    if (!chosen) return chosen.error();

    const Result<Exported> written = write(options, *document, *chosen, console);
    if (!written) return written.error();
    console.warn(written->warnings);
    for (const Path& file : written->files) console.out << file.string() << '\n';
    return options.open_in_blender ? open_in_blender(*blender, written->files) : Result<>();
}

}  // namespace tw::cli
