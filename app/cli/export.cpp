// treewright export
#include "core/io/export.h"

#include "app/cli/commands.h"

namespace tw::cli {

Result<> run_export(const Options& options, const Console& console) {
    const Result<Document> document = chosen_document(options);
    if (!document) return document.error();
    const Result<std::optional<int>> level = chosen_level(options, *document);
    if (!level) return level.error();
    const Result<Exported> written =
        export_tree(*document, options.output,
                    {.leaves = !options.no_leaves, .ascii = options.ascii, .level = *level});
    if (!written) return written.error();
    console.warn(written->warnings);
    for (const Path& file : written->files) console.out << file.string() << '\n';
    return {};
}

}  // namespace tw::cli
