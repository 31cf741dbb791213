#include "app/blender.h"

#include "app/platform/programs.h"
#include "app/platform/system.h"
#include "app/platform/user_folders.h"
#include "core/base/embedded.h"
#include "core/base/limits.h"
#include "core/files/file_set.h"
#include "core/files/zip.h"

namespace tw {

namespace {

Result<Path> addon_in_cache() {
    if (Result<> made = make_private_folder(cache_folder()); !made) return made.error();
    const Path zip = cache_folder() / "treewright.zip";
    if (Result<> written = write_addon(zip); !written) return written.error();
    return zip;
}

}  // namespace

Result<Path> find_blender(const Path& setting) {
    Path found = find_program(setting.empty() ? "blender" : setting);
    if (!found.empty()) return found;
    if (!setting.empty()) return fail("cannot find Blender: {} is not a program", setting.string());
    for (const Path& usual : usual_blenders()) {
        if (!find_program(usual).empty()) return usual;
    }
    return fail("cannot find Blender on the PATH. Install it, or name it as \"blender\" in {}",
                settings_file().string());
}

// Debian's Blender takes its library from the first Python on the PATH, which start_program()
// makes the one beside it.
Result<> open_in_blender(const Path& blender, std::span<const Path> meshes) {
    std::vector<std::string> arguments{
        "--python-expr", std::string(find_embedded(embedded_scripts(), "open_tree")), "--"};
    for (const Path& mesh : meshes.first(std::min(meshes.size(), kMostInBlender)))
        arguments.push_back(std::filesystem::absolute(mesh).string());
    return start_program(blender, arguments);
}

Result<> link_to_blender(const Path& blender, const Path& recipe, int lod) {
    const Result<Path> zip = addon_in_cache();
    if (!zip) return zip.error();
    return start_program(
        blender,
        {"--python-expr", std::string(find_embedded(embedded_scripts(), "open_tree")), "--",
         "--link", recipe.string(), std::to_string(lod), zip->string(), own_program().string()});
}

Result<> write_addon(const Path& zip) {
    std::vector<ZipEntry> entries;
    for (const EmbeddedFile& file : embedded_addon()) {
        const char* extension = file.name == "blender_manifest" ? "toml" : "py";
        entries.push_back({fmt::format("treewright/{}.{}", file.name, extension), file.bytes});
    }
    const Result<std::string> bytes = zip_of(entries, Packing::compressed);
    return bytes ? write_file(zip, *bytes) : bytes.error();
}

Result<> install_addon(const Path& blender) {
    const Result<Path> zip = addon_in_cache();
    if (!zip) return zip.error();
    const Result<> ran =
        run_program(blender, {"--background", "--python-exit-code", "1", "--python-expr",
                              std::string(find_embedded(embedded_scripts(), "install")), "--",
                              zip->string(), own_program().string()});
    if (ran) return {};
    return fail("cannot install the add-on: {}. You can install {} in Blender's Preferences",
                ran.error().message, zip->string());
}

}  // namespace tw
