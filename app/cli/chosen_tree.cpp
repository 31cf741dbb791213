// Turns the options that every command shares into a document or a tree.
#include "app/cli/commands.h"
#include "core/io/library.h"
#include "core/params/values.h"

namespace tw::cli {

Result<Document> chosen_document(const Options& options) {
    Result<Document> document = open_tree(options.tree);
    if (!document) return document;
    std::vector<std::string> settings = options.settings;
    if (options.seed) settings.push_back("seed=" + *options.seed);
    if (options.bark) settings.push_back("bark.image=" + *options.bark);
    for (const std::string& setting : settings) {
        if (Result<> applied = apply_setting(*document, setting); !applied) return applied.error();
    }
    return document;
}

Result<TreePtr> chosen_tree(const Options& options, Parts parts, const Console& console) {
    const Result<Document> document = chosen_document(options);
    if (!document) return document.error();
    Result<TreePtr> tree = build_tree(*document, {.parts = parts, .leaves = !options.no_leaves});
    if (!tree) return fail("{}: {}", options.tree, tree.error().message);
    console.warn((*tree)->warnings);
    return tree;
}

}  // namespace tw::cli
