// The project's JSON type. It is slow to compile: keep it out of widely used headers.
#pragma once

#include <nlohmann/json.hpp>

#include "core/base/params/spec.h"
#include "core/base/result.h"

namespace tw {

// Keys keep their order, and numbers are floats, so that 0.1 is written as 0.1 and read exactly.
using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool,
                                  std::int64_t, std::uint64_t, float>;

// Accepts comments, and refuses repeated keys and deep nesting.
Result<Json> parse_json(std::string_view text);

Json to_json(const ParamSpec& param, const Value& value);
Result<Value> from_json(const ParamSpec& param, const Json& json);

// Indented, with a final newline.
std::string to_text(const Json& json);

// Bytes that are not UTF-8 become the replacement character.
std::string as_valid_utf8(std::string_view text);

}  // namespace tw
