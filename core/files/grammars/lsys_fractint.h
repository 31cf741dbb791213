// Rewrites an entry of one of Fractint's .l files, such as Bush { Angle 16  Axiom F  F=FF-[-F+F] }.
#pragma once

#include "core/files/grammars/lsys_lines.h"

namespace tw {

// None if the text does not start with such an entry.
std::optional<std::vector<LsysLine>> from_fractint(std::string_view text, Warnings& warnings);

}  // namespace tw
