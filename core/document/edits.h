// Changes made by hand to single stems. core/table/edit_rows.cpp explains each field.
#pragma once

#include <vector>

#include "core/base/key.h"
#include "core/base/math.h"

namespace tw {

enum class ScarKind { none, knot, burl, hollow };

struct StemEdit {
    Key stem = 0;  // The hash of its path from the seed, which no slider changes.
    float keep = 1;
    float length = 1;
    Vec3 bend{0};
    int roll = 0;
    bool is_dead = false;
    bool is_broken = false;
    ScarKind scar = ScarKind::none;
    float scar_at = 0.5F;
    float scar_bearing = 0;

    bool changes_nothing() const { return *this == StemEdit{stem}; }
    bool operator==(const StemEdit&) const = default;
};

// An edit that changes nothing, if the stem has none.
inline StemEdit edit_of(const std::vector<StemEdit>& edits, Key stem) {
    const auto found = std::ranges::find(edits, stem, &StemEdit::stem);
    return found == edits.end() ? StemEdit{stem} : *found;
}

// A stem has at most one.
inline void set_edit(std::vector<StemEdit>& edits, const StemEdit& edit) {
    const auto found = std::ranges::find(edits, edit.stem, &StemEdit::stem);
    (found == edits.end() ? edits.emplace_back() : *found) = edit;
    if (edit.changes_nothing()) std::erase(edits, edit);
}

}  // namespace tw
