// What a symbol is: one ASCII character, or a longer name that a rule replaces.
#pragma once

#include <string>
#include <vector>

#include "core/document/grammar/cursor.h"

namespace tw::lsystem {

// The book's "Fl" and "Fr", which draw, and words such as "leaf". Each stands in a word as a
// control character, which no grammar can otherwise hold.
class SymbolNames {
public:
    // Takes the head of a rule for a name if it is spelt as one. `grammar` is searched for the
    // other kinds of F, which may have no rule.
    void learn(std::string_view head, std::string_view grammar);
    // Takes the longest name that comes next, if any does.
    std::optional<char> take(Cursor& cursor) const;
    std::string spelling_of(char symbol) const;

private:
    void add(std::string_view name, char first, char end);

    std::vector<std::pair<std::string, char>> names_;
};

inline constexpr char kFirstDrawingName = '\4';
inline constexpr char kFirstPlainName = '\14';

// What the turtle takes a symbol for.
constexpr char command_of(char symbol) {
    return symbol >= kFirstDrawingName && symbol < kFirstPlainName ? 'F' : symbol;
}

}  // namespace tw::lsystem
