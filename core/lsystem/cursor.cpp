#include "core/lsystem/cursor.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace tw::lsystem {
namespace {

struct Sign {
    std::string_view text;
    char meaning;
};

constexpr std::array<Sign, 19> kSigns{{
    {"->", kArrow},   {"→", kArrow},   {"⟶", kArrow}, {"<=", kAtMost}, {"≤", kAtMost},
    {">=", kAtLeast}, {"≥", kAtLeast}, {"−", '-'},    {"–", '-'},      {"∧", '^'},
    {"∗", '*'},       {"×", '*'},      {"∼", '~'},    {"’", '\''},     {"\u00A0", ' '},
    {"ε", ' '},       {"“", '"'},      {"”", '"'},    {"\t", ' '},
}};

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
    const auto [end, error] = std::from_chars(line_.data() + at_, line_.data() + end_, value);
    if (error != std::errc()) return false;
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
    const auto letters = std::ranges::count_if(line_.substr(0, at_), [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80;
    });
    return fail("line {}, column {}: {}", number_, letters + 1, what);
}

Result<> Cursor::check_no_comment() const {
    const std::size_t open = line_.find("/*", at_);
    if (open >= end_) return {};
    return part(open, end_).fault("a /* comment */ must close on its line, with nothing after it");
}

}  // namespace tw::lsystem
