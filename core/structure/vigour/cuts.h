// The cuts that are made in a stand as it grows.
#pragma once

#include "core/structure/vigour/stand.h"

namespace tw::vigour {

class Cuts {
public:
    explicit Cuts(const Conditions& conditions);

    // kHuge if there is no other.
    float next_date() const;
    // Of those that have been made, or below 0.
    float last_date() const { return last_date_; }
    // Makes all that are due then. The stand's last flush must have ended.
    void make_next(Stand& stand);
    // The edits whose stems the tree did not have when it was to be cut.
    std::span<const Key> missed() const { return missed_; }

private:
    enum class Tool { edit, stroke, shears };
    struct Cut {
        Tool tool;
        std::size_t item;
        CutDates when;                           // Its age is that of the next.
        std::optional<Key> head = std::nullopt;  // Where an edit has cut.
    };

    std::vector<Cut> cuts_;
    float last_date_ = -kHuge;
    std::vector<Key> missed_;
};

}  // namespace tw::vigour
