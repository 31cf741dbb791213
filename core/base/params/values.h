// Parameter values to and from the text that people type, checked against their limits.
#pragma once

#include "core/base/params/spec.h"
#include "core/base/result.h"

namespace tw {

std::string_view type_name(Type type);
// Such as "m"; empty for none.
std::string_view symbol_of(Unit unit);

// What parse_value() reads back exactly.
std::string format_value(const ParamSpec& param, const Value& value);

// Such as "a number from 0 to 1".
std::string allowed_values(const ParamSpec& param);

// Names the parameter, the offending text and what is allowed.
Error bad_value(const ParamSpec& param, std::string_view text);

Result<Value> parse_value(const ParamSpec& param, std::string_view text);

// For numbers, whole numbers and choices.
float as_number(const Value& value);
Value nearest_allowed(const ParamSpec& param, float number);

}  // namespace tw
