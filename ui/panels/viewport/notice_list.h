// Short messages that float over the picture and go away by themselves.
#pragma once

#include "ui/state/jobs.h"
#include "ui/widgets/items.h"

namespace tw::ui {

class NoticeList {
public:
    // Takes the new notices. `activity`, unless empty, stays up while it is given.
    void draw(Notices& notices, const Jobs& jobs, std::string_view activity, Rect area);

    bool empty() const { return shown_.empty(); }

private:
    struct Shown {
        Notice notice;
        double until;
    };
    std::vector<Shown> shown_;
};

}  // namespace tw::ui
