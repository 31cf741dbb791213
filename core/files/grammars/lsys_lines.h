// The lines of a grammar file, as they are rewritten from other programs' layouts into ours.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/result.h"

namespace tw {

struct LsysLine {
    std::string text;
    std::string code;  // The same, with spaces in place of its comments.
    // Where it starts in the file, for messages.
    std::size_t number = 0;
    std::size_t column = 0;
    bool is_shared = false;  // With other statements.

    void replace(std::size_t at, std::size_t count, std::string_view with) {
        text.replace(at, count, with);
        code.replace(at, count, with);
    }
};

// No published line is longer. One that is stays as it is, as rewriting takes quadratic time.
inline constexpr std::size_t kLongestRewritten = 2000;

Result<std::vector<LsysLine>> lsys_lines(std::string_view text);

// Gives each setting, constant and rule a line of its own, and each setting its colon.
std::vector<LsysLine> one_statement_a_line(std::vector<LsysLine> lines);

// Where a line's symbols start, if it is a rule or the axiom, or carries one on.
std::optional<std::size_t> start_of_symbols(std::string_view code);

// Makes the lines and columns that a message names those of the file.
std::string with_places_in_file(std::string_view message, std::span<const LsysLine> lines);

}  // namespace tw
