// treewright blender-addon and blender-bundle
#include "app/blender.h"
#include <glm/gtc/type_ptr.hpp>
#include "app/cli/commands.h"
#include "core/base/limits.h"
#include "core/export/blender/bundle.h"
#include "core/lod/chain.h"
#include "core/tree/close_up.h"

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
    TreePtr whole = with_chain(**tree);
    if (const std::vector<float>& numbers = options.camera; !numbers.empty()) {
        const Mat4 view = glm::make_mat4(numbers.data());
        const Mat4 projection = glm::make_mat4(&numbers[16]);
        if (!std::isnormal(glm::determinant(projection * view)) ||
            !std::isgreaterequal(numbers[32], 1))
            return fail("--camera has no view of anything");
        const int rows = static_cast<int>(std::min<float>(numbers[32], kMostImageSide));
        std::vector<Part> parts = close_up_parts(*whole, Focus(view, projection, rows));
        if (parts.empty()) warnings.emplace_back("the camera sees none of the wood from close by");
        whole = with_close_up(whole, std::move(parts));
    }
    return BundleWriter().write(*whole, options.output, warnings);
}

}  // namespace tw::cli
