#include "ui/widgets/wrapping.h"

#include <algorithm>

namespace tw::ui {
namespace {

// Its indent is of no-break spaces, which no one types.
constexpr std::string_view kBreak = "\n\u00a0\u00a0\u00a0\u00a0";

// After a space or a bracket if there is one near, and never within a letter.
std::size_t break_in(std::string_view line, const std::string& indent,
                     const WrappedText::Fits& fits) {
    constexpr std::size_t kNear = 16;
    std::size_t end = 1;
    while (end < line.size() && fits(indent + std::string(line.substr(0, end + 1)))) ++end;
    if (end == line.size()) return end;
    const std::size_t gap = line.find_last_of(" ])", end - 1);
    if (gap != std::string_view::npos && gap + kNear >= end) return gap + 1;
    while (end < line.size() && (static_cast<unsigned char>(line[end]) & 0xC0U) == 0x80U) ++end;
    return end;
}

}  // namespace

WrappedText::WrappedText(std::string_view text, const Fits& fits) {
    const auto append = [&](std::string_view part, bool is_added) {
        shown_ += part;
        is_added_.resize(shown_.size(), is_added);
    };
    for (std::string indent; !text.empty();) {
        const std::string_view line = text.substr(0, text.find('\n'));
        const std::size_t end = line.empty() ? 0 : break_in(line, indent, fits);
        const std::size_t taken = end < line.size() ? end : std::min(end + 1, text.size());
        append(text.substr(0, taken), false);
        text.remove_prefix(taken);
        indent = end < line.size() ? kBreak.substr(1) : "";
        if (!indent.empty()) append(kBreak, true);
    }
}

std::string WrappedText::text() const {
    std::string own;
    for (std::size_t i = 0; i < shown_.size(); ++i) {
        if (!is_added_[i]) own += shown_[i];
    }
    return own;
}

void WrappedText::edit(const std::string& shown, std::size_t cursor) {
    // What follows the cursor is as it was, which tells a typed space or line from an added one.
    const auto same_after =
        std::mismatch(shown.rbegin(),
                      shown.rend() - static_cast<std::ptrdiff_t>(std::min(cursor, shown.size())),
                      shown_.rbegin(), shown_.rend())
            .first -
        shown.rbegin();
    const auto same_before = std::mismatch(shown.begin(), shown.end() - same_after, shown_.begin(),
                                           shown_.end() - same_after)
                                 .first -
                             shown.begin();
    const auto place =
        is_added_.erase(is_added_.begin() + same_before, is_added_.end() - same_after);
    is_added_.insert(place, shown.size() - same_before - same_after, false);
    shown_ = shown;
    // Breaks that were copied along with their words, or brought back by undo, are still only
    // breaks.
    const std::string_view typed = std::string_view(shown).substr(0, shown.size() - same_after);
    for (std::size_t at = typed.find(kBreak, same_before); at != std::string_view::npos;
         at = typed.find(kBreak, at + 1))
        std::fill_n(is_added_.begin() + static_cast<std::ptrdiff_t>(at), kBreak.size(), true);
}

}  // namespace tw::ui
