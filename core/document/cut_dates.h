// When a cut is made in a tree's life. core/document/table/cut_date_rows.h explains each field.
#pragma once

namespace tw {

struct CutDates {
    float age = 0;  // At 0 the finished tree is cut, and does not answer.
    float every = 0;
    float until = 200;

    bool is_dated() const { return age > 0; }
    bool operator==(const CutDates&) const = default;
};

}  // namespace tw
