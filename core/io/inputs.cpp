#include "core/io/inputs.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/scans.h"
#include "core/table/table.h"

namespace tw {
namespace {

// The files named on the lines of an OBJ or MTL file that start with one of the keywords.
std::vector<Path> files_after(const Path& holder,
                              std::initializer_list<std::string_view> keywords) {
    constexpr std::size_t kMostFiles = 256;
    const Result<std::string> bytes = read_file(holder, kMostLeafMeshBytes);
    const Result<std::string_view> text = bytes ? utf8_text(*bytes) : bytes.error();
    std::vector<Path> files;
    for (std::string_view line : lines_of(text ? *text : "")) {
        line = trimmed(line);
        if (std::ranges::none_of(keywords, [&](auto keyword) { return line.starts_with(keyword); }))
            continue;
        // Options and other names may come before a name, which may itself hold spaces.
        for (std::size_t gap = line.find_first_of(" \t");
             gap != std::string_view::npos && files.size() < kMostFiles;
             gap = line.find_first_of(" \t", gap + 1)) {
            const std::string_view rest = line.substr(gap + 1);
            for (const std::string_view name : {rest, rest.substr(0, rest.find_first_of(" \t"))})
                files.push_back(file_named_in(holder, std::string(name)));
        }
    }
    return files;
}

}  // namespace

Path material_library_of(const Path& obj) {
    for (const Path& materials : files_after(obj, {"mtllib"})) {
        if (std::error_code ignored; std::filesystem::is_regular_file(materials, ignored))
            return materials;
    }
    return {};
}

Path colour_map_of(const Path& obj) {
    for (const Path& materials : files_after(obj, {"mtllib"})) {
        for (const Path& texture : files_after(materials, {"map_Kd"})) {
            if (std::error_code ignored; std::filesystem::is_regular_file(texture, ignored))
                return texture;
        }
    }
    return {};
}

std::vector<Input> inputs_of(const Document& document) {
    std::vector<Input> inputs;
    for (const Param& param : document_table().rows_of_type(Type::file, document)) {
        const Path file = std::get<std::string>(param.get(document));
        if (file.empty()) continue;
        inputs.push_back({file, param.key});
        const ScanFiles scan = scan_files_of(colour_of_set(file));
        if (scan.colour != file) inputs.push_back({scan.colour, "a map of " + param.key});
        for (const Path& map : {scan.opacity, scan.normal, scan.roughness, scan.height}) {
            if (!map.empty()) inputs.push_back({map, "a map of " + param.key});
        }
        if (extension_of(file) != ".obj") continue;
        for (const Path& materials : files_after(file, {"mtllib"})) {
            inputs.push_back({materials, "the materials of " + param.key});
            for (const Path& texture : files_after(materials, {"map_", "bump", "norm", "disp"}))
                inputs.push_back({texture, "a texture of " + param.key});
        }
    }
    return inputs;
}

}  // namespace tw
