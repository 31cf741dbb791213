// Changes to a tree that are given as text, as on the command line.
#pragma once

#include "core/base/result.h"
#include "core/document/document.h"

namespace tw {

// Each is "NAME=VALUE", where NAME is a key or an alias. Files are relative to the working folder.
Result<> apply_overrides(Document& document, std::span<const std::string> overrides,
                         Warnings& warnings);

}  // namespace tw
