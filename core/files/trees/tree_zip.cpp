#include "core/files/trees/tree_zip.h"

#include <regex>
#include <set>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/document/table/table.h"
#include "core/files/images/location.h"
#include "core/files/inputs.h"
#include "core/files/trees/preset.h"
#include "core/files/zip.h"

namespace tw {
namespace {

constexpr const char* kPresetInZip = "tree.json";

// Empty unless the file is below the folder.
Path path_within(const Path& folder, const Path& file) {
    const Path relative = file.lexically_relative(folder);
    return relative.empty() || *relative.begin() == ".." ? Path() : relative;
}

// Where each file of the set goes. A mesh's reader looks beside it for what is not where it says.
// Files that are in this zip already keep their names, as the open tree still uses those.
std::vector<std::string> names_in_zip(std::span<const Path> set, const Path& zip) {
    Path folder = path_within(zip, set[0]).parent_path();
    if (path_within(zip, set[0]).empty())
        folder = fmt::format("{}_{:08x}", identifier(set[0].stem().string()),
                             checksum_of(set[0].string()));
    std::vector<std::string> names;
    for (const Path& file : set) {
        const Path below = path_within(set[0].parent_path(), file);
        const Path known = path_within(zip, file);
        names.push_back(
            (!known.empty() ? known : folder / (below.empty() ? file.filename() : below))
                .generic_string());
    }
    return names;
}

// As the files in it are named once they have been found.
Path place_of(const Path& zip) {
    const Path real = folder_of(zip) / link_target(zip).filename();
    return extension_of(real) == ".zip" ? real : std::filesystem::absolute(zip).lexically_normal();
}

std::vector<std::string> presets_among(const ZipListing& files) {
    if (files.contains(kPresetInZip)) return {kPresetInZip};
    std::vector<std::string> presets;
    for (const auto& [name, size] : files) {
        // macOS adds a hidden twin of each file.
        if (extension_of(name) == ".json" && !Path(name).filename().string().starts_with('.'))
            presets.push_back(name);
    }
    return presets;
}

// The files that names_in_zip() placed for the preset that is in the zip now.
std::set<std::string> packed_in(const Path& zip, const std::string& preset) {
    static const std::regex kChecksum("_[0-9a-f]{8}/.*");
    const Result<Document> document = load_preset(zip / preset);
    if (!document) return {};
    std::set<std::string> packed;
    for (const Param& row : document_table().rows_of_type(Type::file, *document)) {
        const std::vector<Path> set = files_of(row, *document);
        for (const Path& file : set) {
            const std::string name = path_within(zip, file).generic_string();
            const std::string stem = identifier(set[0].stem().string());
            if (name.starts_with(stem) && std::regex_match(name.substr(stem.size()), kChecksum))
                packed.insert(name);
        }
    }
    return packed;
}

}  // namespace

Result<> save_tree_zip(Document document, const Path& zip) {
    const Path place = place_of(zip);
    const Result<ZipListing> listed = list_zip(zip);
    const ZipListing earlier = listed ? *listed : ZipListing();
    const std::vector<std::string> presets = presets_among(earlier);
    const std::string preset = presets.size() == 1 ? presets[0] : kPresetInZip;
    if (Result<> older = check_not_newer(place / preset); !older) return older;
    const std::vector<Input> inputs = inputs_of(document);
    std::map<std::string, std::string> contents;
    // What someone else put in it stays.
    const std::set<std::string> packed = packed_in(place, preset);
    for (const auto& [name, size] : earlier) {
        if (packed.contains(name)) continue;
        const Result<std::string> bytes = read_file(place / name, kMostImageBytes);
        if (!bytes)
            return fail("cannot write {} and keep what it holds: {}", zip.string(),
                        bytes.error().message);
        contents[name] = *bytes;
    }
    for (const Param& row : document_table().rows_of_type(Type::file, document)) {
        const std::vector<Path> set = files_of(row, document);
        if (set.empty()) continue;
        const std::vector<std::string> names = names_in_zip(set, place);
        for (std::size_t i = 0; i < set.size(); ++i) {
            // The tree does without a lesser file that is missing, and so can its copy.
            if (i > 0 && !is_file(set[i])) continue;
            const Result<std::string> bytes = read_file(set[i], kMostImageBytes);
            if (!bytes)
                return fail("cannot write {}: {}: {}", zip.string(), row.key,
                            bytes.error().message);
            // One that is in the zip already may be its owner's only copy.
            const std::string own =
                path_within(place, set[i]).empty() ? without_location(*bytes) : *bytes;
            if (contents.try_emplace(names[i], own).first->second != own)
                return fail("cannot write {}: {} uses two files named {}. Rename one", zip.string(),
                            row.key, set[i].filename().string());
        }
        row.set(document, (place / names[0]).string());
    }
    contents[preset] = comments_in(place / preset) + write_preset(document, place / preset);
    std::vector<ZipEntry> entries;
    entries.reserve(contents.size());
    for (const auto& [name, bytes] : contents) entries.push_back({name, bytes});
    const Result<std::string> bytes = zip_of(entries, Packing::compressed);
    return bytes ? write_file(zip, *bytes, inputs)
                 : fail("cannot write {}: {}", zip.string(), bytes.error().message);
}

Result<Document> load_tree_zip(const Path& zip) {
    const auto sizes = list_zip(zip);
    if (!sizes) return sizes.error();
    const std::vector<std::string> presets = presets_among(*sizes);
    if (presets.empty())
        return fail("cannot open {}: it holds no preset, which is a .json file", zip.string());
    if (presets.size() > 1)
        return fail(
            "cannot open {}: it holds several presets, such as {} and {}. Unpack it, and open the "
            "one that you mean",
            zip.string(), presets[0], presets[1]);
    return load_preset(place_of(zip) / presets[0]);
}

}  // namespace tw
