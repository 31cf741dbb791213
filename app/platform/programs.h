// Finding and starting other programs. No shell is involved.
#pragma once

#include <vector>

#include "core/files/files.h"

namespace tw {

// A bare name is looked for on the PATH. Empty if there is no such program.
Path find_program(const Path& name);

// It outlives this program. Except on Windows, its own folder comes first on its PATH.
Result<> start_program(const Path& program, std::vector<std::string> arguments);
// Likewise, but waits for it. Any status but 0 is a failure.
Result<> run_program(const Path& program, std::vector<std::string> arguments);

}  // namespace tw
