#include "core/io/export.h"

#include "core/io/obj.h"
#include "core/io/ply.h"
#include "core/io/preset.h"

namespace tw {

Result<Warnings> export_tree(const Document& document, const Path& path,
                             const ExportOptions& options) {
    const std::string extension = extension_of(path);
    if (extension == ".json") {
        if (Result<> saved = save_preset(document, path); !saved) return saved.error();
        return Warnings{};
    }
    if (extension != ".obj" && extension != ".ply") {
        return fail("cannot write {}: the name must end in .obj, .ply or .json", path.string());
    }
    const Result<TreePtr> built =
        build_tree(document, {.parts = Parts::materials, .leaves = options.leaves});
    if (!built) return built.error();
    const Tree& tree = **built;
    FileSet files;
    if (extension == ".obj") write_obj(tree, tree.geometry.lods[0], path, files);
    if (extension == ".ply") write_ply(tree, tree.geometry.lods[0], options.ascii, path, files);
    if (Result<> written = files.commit(); !written) return written.error();
    return tree.warnings;
}

}  // namespace tw
