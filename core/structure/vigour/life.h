// Grows a stand flush by flush, and makes its cuts as they fall due.
#pragma once

#include "core/structure/vigour/cuts.h"
#include "core/structure/vigour/stand.h"

namespace tw::vigour {

class Life {
public:
    explicit Life(Conditions conditions)
        : stand_(std::move(conditions)), cuts_(stand_.conditions) {}

    // It cannot go back before its last flush or cut.
    bool can_reach(float age) const {
        return age > stand_.start || (age == stand_.start && age == stand_.end);
    }
    // After a failure it is of no more use.
    Result<> grow_to(float age);

    const Stand& stand() const { return stand_; }
    const Cuts& cuts() const { return cuts_; }

private:
    void flush();
    void end_flush_at(float age);

    Stand stand_;
    Cuts cuts_;
};

}  // namespace tw::vigour
