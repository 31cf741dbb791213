// treewright [TREE]
#include "app/cli/commands.h"
#include "app/editor/run_editor.h"
#include "core/files/trees/library.h"
#include "core/files/trees/preset.h"

namespace tw::cli {

Result<> run_edit(const Options& options, const Console& /*console*/) {
    if (!options.link.empty()) {
        const Result<Document> linked = load_preset(options.link);
        if (!linked) return linked.error();
        return run_editor({.origin = {{}, *linked},
                           .document = *linked,
                           .link = std::filesystem::absolute(options.link)});
    }
    Warnings warnings;
    const Result<Document> document = document_to_edit(options, warnings);
    if (!document) return document.error();
    const Path path =
        find_preset(options.tree) != nullptr ? Path() : std::filesystem::absolute(options.tree);
    // What the options change in a file is unsaved work.
    Warnings again;
    const Result<Document> saved = path.empty() ? document : open_tree(options.tree, again);
    if (!saved) return saved.error();
    return run_editor({{path, *saved, stamp_of(path)}, *document, !options.no_leaves, warnings});
}

}  // namespace tw::cli
