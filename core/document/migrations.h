// Brings a preset of an earlier format up to the present one.
#pragma once

#include "core/base/params/json.h"

namespace tw {

// Rewrites a preset, without its "format", from one format to the next.
using Migration = Result<> (*)(Json& preset);

// The first takes format 1 to format 2.
std::span<const Migration> preset_migrations();

// The format that the migrations end at.
inline int format_after(std::span<const Migration> migrations) {
    return static_cast<int>(migrations.size()) + 1;
}

// Checks the preset's "format", takes that out, and applies the migrations that it lacks.
Result<> migrate(Json& preset, std::span<const Migration> migrations);

}  // namespace tw
