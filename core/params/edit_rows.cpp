#include "core/params/edit_rows.h"

#include <climits>

namespace tw {

std::span<const EditRow> edit_rows() {
    // clang-format off
    static const std::vector<EditRow> rows{
        {{.key = "keep", .label = "Keep", .help = "How far along the stem it is cut. 0 removes it, and 1 leaves it whole.",
          .range = {0, 1}, .slider = {0, 1}, .page = Page::edits}, &StemEdit::keep},
        {{.key = "length", .label = "Length", .help = "Stretches the stem. What grows on it spreads out, and keeps its size.",
          .unit = kTimes, .range = {0.05, 10}, .slider = {0.3, 2.5}, .page = Page::edits}, &StemEdit::length},
        {{.key = "bend", .label = "Bend", .help = "The axis about which the stem bends, as long as the angle in degrees.",
          .unit = kDegrees, .type = Type::vector, .range = {-180, 180}}, &StemEdit::bend},
        {{.key = "roll", .label = "Roll", .help = "Unless it is 0, a seed for new twists and lengths of the stem and all that grows on it.",
          .type = Type::integer, .range = {0, INT_MAX}}, &StemEdit::roll},
    };
    // clang-format on
    return rows;
}

const EditRow* find_edit_row(std::string_view key) {
    const auto found =
        std::ranges::find_if(edit_rows(), [&](const EditRow& row) { return row.param.key == key; });
    return found == edit_rows().end() ? nullptr : &*found;
}

}  // namespace tw
