// treewright blender-addon and blender-bundle
#include "app/blender.h"
#include "app/cli/commands.h"
#include "core/export/blender/bundle.h"
#include "core/lod/chain.h"

namespace tw::cli {

Result<> run_blender_addon(const Options& options, const Console& console) {
    if (extension_of(options.output) != ".zip")
        return fail("cannot write {}: the name must end in .zip", options.output);
    if (Result<> written = write_addon(options.output); !written) return written;
    console.out << options.output << '\n';
    return {};
}

Result<> run_blender_bundle(const Options& options, const Console& /*console*/) {
    if (extension_of(options.output) != ".bundle")
        return fail("cannot write {}: the name must end in .bundle", options.output);
    Warnings warnings;
    const Result<Document> document = chosen_document(options, warnings);
    if (!document) return document.error();
    Builder builder = chosen_builder(options);
    const Result<TreePtr> tree = chosen_tree(options, *document, builder);
    if (!tree) return tree.error();
    return BundleWriter().write(*with_chain(**tree), options.output, warnings);
}

}  // namespace tw::cli
