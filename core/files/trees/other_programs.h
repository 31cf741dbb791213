// Tells the files of other tree programs, so that a refusal can say what a file is.
#pragma once

#include "core/base/result.h"

namespace tw {

// Fails, naming the program, if the file is one of theirs. `start` is its first bytes.
Result<> check_not_foreign(std::string_view extension, std::string_view start);

}  // namespace tw
