#include "core/document/grammar/symbols.h"

#include <algorithm>

namespace tw::lsystem {
namespace {

bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

// The "Fl", "F_l" or "Fₗ" that the text starts with, or nothing. "Ff" is two commands.
std::string_view subscripted_f(std::string_view text) {
    if (text.size() < 2 || text[0] != 'F') return {};
    if (text.starts_with("Fₗ") || text.starts_with("Fᵣ")) return text.substr(0, 4);
    if (text[1] == '_' && text.size() > 2 && is_lower(text[2])) return text.substr(0, 3);
    return is_lower(text[1]) && text[1] != 'f' ? text.substr(0, 2) : "";
}

}  // namespace

void SymbolNames::add(std::string_view name, char first, char end) {
    char symbol = first;
    for (const auto& [known, taken] : names_) {
        if (known == name) return;
        if (taken >= first && taken < end) ++symbol;
    }
    if (symbol < end) names_.emplace_back(name, symbol);
}

void SymbolNames::learn(std::string_view head, std::string_view grammar) {
    constexpr std::size_t kShortestWord = 3;
    if (head.size() >= kShortestWord && std::ranges::all_of(head, is_lower))
        add(head, kFirstPlainName, ' ');
    const bool knows_them = std::ranges::any_of(
        names_, [](const auto& name) { return command_of(name.second) == 'F'; });
    if (knows_them || head.empty() || subscripted_f(head) != head) return;
    for (std::size_t at = 0; at < grammar.size(); ++at) {
        if (const std::string_view name = subscripted_f(grammar.substr(at)); !name.empty())
            add(name, kFirstDrawingName, kFirstPlainName);
    }
}

std::optional<char> SymbolNames::take(Cursor& cursor) const {
    cursor.peek();
    std::pair<std::string_view, char> longest;
    for (const auto& [name, symbol] : names_) {
        if (name.size() > longest.first.size() && cursor.rest().starts_with(name))
            longest = {name, symbol};
    }
    if (longest.first.empty()) return std::nullopt;
    cursor.take(longest.first);
    return longest.second;
}

std::string SymbolNames::spelling_of(char symbol) const {
    const auto found = std::ranges::find(names_, symbol, &std::pair<std::string, char>::second);
    return found == names_.end() ? std::string(1, symbol) : found->first;
}

}  // namespace tw::lsystem
