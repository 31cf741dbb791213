#include "core/document/migrations.h"

namespace tw {

std::span<const Migration> preset_migrations() {
    // Adding one raises the format. Keep a file of the old format in tests/fixtures.
    static const std::vector<Migration> all{
        // Format 2 only adds: layers, and the rows with the trait kAfterFormat1.
        [](Json& /*preset*/) { return Result<>(); },
    };
    return all;
}

Result<> migrate(Json& preset, std::span<const Migration> migrations) {
    const int newest = format_after(migrations);
    const Json stated = preset["format"];
    if (stated.is_number() && stated > newest)
        return fail("its format, {}, is from a newer Treewright; this one reads up to {}",
                    stated.dump(), newest);
    int format = newest;
    while (format > 0 && stated != format) --format;
    if (format == 0)
        return fail("format cannot be {:.60}: it must be {}{}", stated.dump(),
                    newest > 1 ? "from 1 to " : "", newest);
    preset.erase("format");
    for (; format < newest; ++format) {
        if (const Result<> done = migrations[format - 1](preset); !done)
            return fail("as format {}: {}", format, done.error().message);
    }
    return {};
}

}  // namespace tw
