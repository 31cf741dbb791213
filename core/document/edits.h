// Changes made by hand to single stems. core/document/table/edit_rows.cpp explains each field.
#pragma once

#include <vector>

#include "core/base/curve.h"
#include "core/base/key.h"
#include "core/base/math.h"
#include "core/base/polyline.h"
#include "core/document/cut_dates.h"

namespace tw {

enum class ScarKind { none, knot, burl, hollow };

// Where an edit's stem was, by which it finds another if a setting takes that one away.
struct StemPlace {
    int level = -1;  // Until it is known.
    int seed = 0;
    bool is_added = false;
    Vec3 foot{0};  // Both in shares of the tree's size.
    Vec3 tip{0};
    float age = 0;  // Of a tree that has a life, if it is known.

    bool operator==(const StemPlace&) const = default;
};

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
    float scar_size = 1;

    float thickness = 1;
    Curve profile;
    bool is_protected = false;
    Polyline moves;
    StemPlace place;
    CutDates when;  // Of its cut.

    // Only fused wood can show one.
    bool is_wound() const { return is_broken || scar != ScarKind::none; }
    bool changes_nothing() const {
        return *this == StemEdit{.stem = stem, .place = place, .when = when};
    }
    bool operator==(const StemEdit&) const = default;
};

// A dated cut on a stem that has since been cut again.
struct EarlierCut {
    Key stem = 0;
    float keep = 0.5F;
    CutDates when;

    bool operator==(const EarlierCut&) const = default;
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
