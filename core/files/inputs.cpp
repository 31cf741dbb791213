#include "core/files/inputs.h"

#include "core/document/table/table.h"
#include "core/files/meshes/model_file.h"

namespace tw {

std::vector<Input> inputs_of(const Document& document) {
    std::vector<Input> inputs;
    for (const Param& param : document_table().rows_of_type(Type::file, document)) {
        const Path file = std::get<std::string>(param.get(document));
        if (file.empty()) continue;
        inputs.push_back({file, param.key});
        // Only a shape's form is used.
        const bool is_worn = param.stages != stage::kSkeleton;
        const bool is_mesh = std::ranges::count(param.extensions, ".obj") > 0;
        for (const Path& other : is_mesh   ? files_of_mesh(file, is_worn)
                                 : is_worn ? scan_files_of(colour_of_set(file)).on_disk()
                                           : std::vector<Path>()) {
            if (other != file) inputs.push_back({other, "a part of " + param.key});
        }
    }
    return inputs;
}

std::vector<Param> missing_files(const Document& document) {
    std::vector<Param> missing = document_table().rows_of_type(Type::file, document);
    std::erase_if(missing, [&](const Param& param) {
        const Path file = std::get<std::string>(param.get(document));
        std::error_code ignored;
        return file.empty() || std::filesystem::exists(file, ignored);
    });
    return missing;
}

}  // namespace tw
