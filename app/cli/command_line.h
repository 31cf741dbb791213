// Parses the arguments and runs the command that they name.
#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace tw {

// Returns the exit status: 0 done, 1 bad input or a failed write, 2 wrong usage.
int run_command_line(std::vector<std::string> arguments, std::ostream& out, std::ostream& err);

}  // namespace tw
