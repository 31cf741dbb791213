// Reads one statement of a grammar, and says where a fault is.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace tw::lsystem {

// The book's typeset signs read as the ASCII that stands for them. These three have no one letter.
inline constexpr char kArrow = '\1';
inline constexpr char kAtMost = '\2';
inline constexpr char kAtLeast = '\3';

class Cursor {
public:
    // `line` starts at the beginning of that line, and may run on over later ones.
    Cursor(std::string_view line, int number) : line_(line), end_(line.size()), number_(number) {}

    // Skips spaces. 0 at the end.
    char peek();
    char next();
    bool take(char wanted);
    bool take(std::string_view word);
    // Empty if none comes next.
    std::string_view take_name();
    bool take_number(float& value);
    bool at_end() { return peek() == 0; }

    // In bytes.
    std::size_t offset() const { return at_; }
    std::string_view rest() const { return line_.substr(at_, end_ - at_); }
    // The same line, between two offsets.
    Cursor part(std::size_t from, std::size_t to) const;
    int line_number() const { return number_; }
    // The offset of the first `wanted` that is outside parentheses.
    std::optional<std::size_t> find_outside(char wanted) const;
    // Keeps what is before the first `sign` outside parentheses, and returns what is after it.
    std::optional<Cursor> split_at(char sign);

    // Such as "line 2, column 7: ...".
    Error fault(std::string_view what);

private:
    std::string_view line_;
    std::size_t at_ = 0;
    std::size_t end_;
    int number_;
};

}  // namespace tw::lsystem
