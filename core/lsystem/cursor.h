// Reads one line of a grammar, and says where a fault is.
#pragma once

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
    // Refuses the start of a C comment in what is left, as its marks are also the turtle's.
    Result<> check_no_comment() const;

    // Such as "line 2, column 7: ...".
    Error fault(std::string_view what);

private:
    std::string_view line_;
    std::size_t at_ = 0;
    std::size_t end_;
    int number_;
};

}  // namespace tw::lsystem
