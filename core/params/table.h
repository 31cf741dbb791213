// Every parameter of a document, and what can be asked of them all at once.
#pragma once

#include "core/base/result.h"
#include "core/params/param.h"

namespace tw {

std::span<const Param> all_params();

// By key or alias. The error suggests the nearest real name.
Result<const Param*> find_param(std::string_view name);

// For keys written in the source, which must exist.
const Param& param_at(std::string_view key);

// The value in force: its own, or the one that it inherits.
Value effective_value(const Param& param, const Document& document);

// 0 if and only if the documents are the same.
Stages changed_stages(const Document& before, const Document& after);

}  // namespace tw
