// treewright export
#include "core/io/export.h"

#include "app/cli/commands.h"

namespace tw::cli {

Result<> run_export(const Options& options, const Console& console) {
    const Result<Document> document = chosen_document(options);
    if (!document) return document.error();
    const Result<Warnings> written = export_tree(
        *document, options.output, {.leaves = !options.no_leaves, .ascii = options.ascii});
    if (!written) return written.error();
    console.warn(*written);
    console.out << options.output << '\n';
    return {};
}

}  // namespace tw::cli
