// Brings a stored tree of an earlier format up to the present one.
#pragma once

#include "core/base/params/json.h"
#include "core/document/document.h"

namespace tw {

inline constexpr int kPresetFormat = 3;

// What a value that is left out meant in formats 1 and 2.
// A grammar states no format, so it means the same there.
Document format_2_defaults();

// A preset is read in three steps. The first checks its "format" and takes that out, and gives the
// document to read its values into. The last is for what that has become.
struct Migration {
    Document start;
    void (*finish)(Document& document);
};
Result<Migration> begin_migration(Json& preset);

}  // namespace tw
