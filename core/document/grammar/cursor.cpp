#include "core/document/grammar/cursor.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fast_float/fast_float.h>
#include "core/base/text.h"

namespace tw::lsystem {
namespace {

struct Sign {
    std::string_view text;
    char meaning;
};

constexpr auto kSigns = std::to_array<Sign>({
    {"->", kArrow},  {"→", kArrow},    {"⟶", kArrow},   {"⇒", kArrow}, {"<=", kAtMost},
    {"≤", kAtMost},  {">=", kAtLeast}, {"≥", kAtLeast}, {"−", '-'},    {"–", '-'},
    {"∧", '^'},      {"ˆ", '^'},       {"∗", '*'},      {"×", '*'},    {"∼", '~'},
    {"’", '\''},     {"′", '\''},      {"‘", '\''},     {"∣", '|'},    {"\u00A0", ' '},
    {"\u2009", ' '}, {"\u200B", ' '},  {"\u202F", ' '}, {"ε", ' '},    {"“", '"'},
    {"”", '"'},      {"\t", ' '},      {"\n", ' '},     {"\r", ' '},
});

Sign sign_at(std::string_view rest) {
    if (rest.empty()) return {rest, 0};
    const auto* const found =
        std::ranges::find_if(kSigns, [&](const Sign& sign) { return rest.starts_with(sign.text); });
    // Control characters must not pass for the end of the line, or for one of the signs.
    return found != kSigns.end() ? *found
                                 : Sign{rest.substr(0, 1), rest[0] >= ' ' ? rest[0] : '\x7F'};
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

}  // namespace

char Cursor::peek() {
    Sign sign = sign_at(rest());
    for (; sign.meaning == ' '; sign = sign_at(rest())) at_ += sign.text.size();
    return sign.meaning;
}

char Cursor::next() {
    const char letter = peek();
    at_ += sign_at(rest()).text.size();
    return letter;
}

bool Cursor::take(char wanted) {
    return peek() == wanted && next() == wanted;
}

bool Cursor::take(std::string_view word) {
    if (at_end() || !rest().starts_with(word)) return false;
    at_ += word.size();
    return true;
}

std::string_view Cursor::take_name() {
    if (!is_name_letter(peek())) return {};
    const std::size_t start = at_;
    while (at_ < end_ && (is_name_letter(line_[at_]) || is_digit(line_[at_]))) ++at_;
    return line_.substr(start, at_ - start);
}

bool Cursor::take_number(float& value) {
    if (!is_digit(peek()) && peek() != '.') return false;
    const auto [end, error] =
        fast_float::from_chars(line_.data() + at_, line_.data() + end_, value);
    if (error != std::errc() || std::isinf(value)) return false;
    at_ = end - line_.data();
    return true;
}

Cursor Cursor::part(std::size_t from, std::size_t to) const {
    Cursor piece = *this;
    piece.at_ = std::min(from, end_);
    piece.end_ = std::clamp(to, piece.at_, end_);
    return piece;
}

Error Cursor::fault(std::string_view what) {
    peek();
    const std::string_view before = line_.substr(0, at_);
    const std::string_view earlier = before.substr(0, before.find_last_of("\r\n") + 1);
    const auto letters = std::ranges::count_if(before.substr(earlier.size()), [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80;
    });
    return fail("line {}, column {}: {}", number_ + lines_of(earlier).size(), letters + 1, what);
}

std::optional<std::size_t> Cursor::find_outside(char wanted) const {
    Cursor cursor = *this;
    for (int depth = 0; !cursor.at_end(); cursor.next()) {
        if (depth <= 0 && cursor.peek() == wanted) return cursor.offset();
        depth += (cursor.peek() == '(' ? 1 : 0) - (cursor.peek() == ')' ? 1 : 0);
    }
    return std::nullopt;
}

std::optional<Cursor> Cursor::split_at(char sign) {
    const std::optional<std::size_t> place = find_outside(sign);
    if (!place) return std::nullopt;
    Cursor after = part(*place, end_);
    after.next();
    end_ = *place;
    return after;
}

}  // namespace tw::lsystem
