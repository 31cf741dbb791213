#include "core/files/trees/overrides.h"

#include "core/base/params/values.h"
#include "core/base/text.h"
#include "core/document/table/table.h"
#include "core/files/files.h"

namespace tw {

Result<> apply_overrides(Document& document, std::span<const std::string> overrides,
                         Warnings& warnings) {
    std::vector<Param> named;
    for (const std::string_view setting : overrides) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string_view::npos)
            return fail("'{}' is not of the form NAME=VALUE", setting);
        const Result<Param> found =
            document_table().find(trimmed(setting.substr(0, equals)), document);
        if (!found) return found.error();
        const Param& param = named.emplace_back(*found);
        std::string text(setting.substr(equals + 1));
        if (param.type == Type::file && !text.empty()) text = file_named_in(".", text).string();
        const Result<Value> value = parse_value(param, text);
        if (!value) return value.error();
        param.set(document, *value);
        if (Result<> sound = document_table().check(document); !sound && param.has(trait::kIsName))
            return sound;
    }
    adopt_chosen_files(named, document);
    // Only now, as one of them may have changed the generator.
    for (const Param& param : named) {
        if (Result<> read = check_is_read(param, document); !read) return read;
        warn_if_unread(param, document, warnings);
    }
    return document_table().check(document);
}

}  // namespace tw
