#include "core/io/export.h"

#include "core/io/obj.h"
#include "core/io/ply.h"
#include "core/io/preset.h"
#include "core/lod/chain.h"
#include "core/pipeline/build.h"

namespace tw {

Result<Exported> export_tree(const Document& document, const Path& path,
                             const ExportOptions& options) {
    const std::string extension = extension_of(path);
    if (extension == ".json") {
        if (Result<> saved = save_preset(document, path); !saved) return saved.error();
        return Exported{{path}};
    }
    if (extension != ".obj" && extension != ".ply")
        return fail("cannot write {}: the name must end in .obj, .ply or .json", path.string());

    const bool full_only = options.level == 0;
    const Result<TreePtr> built = build_tree(
        document,
        {.parts = full_only ? Parts::materials : Parts::lighting, .leaves = options.leaves});
    if (!built) return built.error();
    const TreePtr tree = full_only ? *built : with_chain(**built, {.only_level = options.level});

    FileSet files;
    Exported exported{.warnings = tree->warnings};
    for (int level = 0; level < tree->geometry.level_count(); ++level) {
        if (options.level.value_or(level) != level) continue;
        const Path& file = exported.files.emplace_back(
            options.level
                ? path
                : sibling(path, fmt::format("_LOD{}{}", level, path.extension().string())));
        if (extension == ".obj") write_obj(*tree, tree->geometry.level(level), file, files);
        if (extension == ".ply")
            write_ply(*tree, tree->geometry.level(level), options.ascii, file, files);
    }
    if (Result<> written = files.commit(); !written) return written.error();
    return exported;
}

}  // namespace tw
