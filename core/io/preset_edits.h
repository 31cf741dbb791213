// The "edits" list of a preset.
#pragma once

#include "core/params/json.h"

namespace tw {

Json edits_to_json(std::span<const StemEdit> edits);
Result<std::vector<StemEdit>> edits_from_json(const Json& list);

}  // namespace tw
