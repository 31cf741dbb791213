// Rewrites the symbols that mean something else in other programs, and grammars that are written
// as JSON or code. Each applies only to a file that shows where it is from.
#pragma once

#include "core/files/grammars/lsys_lines.h"

namespace tw {

// The lines that result have one statement each.
Result<std::vector<LsysLine>> in_our_notation(std::string_view text, Warnings& warnings);

}  // namespace tw
