// Short messages that float over the picture and go away by themselves.
#pragma once

#include "ui/session.h"
#include "ui/widgets.h"

namespace tw::ui {

class Notices {
public:
    // Takes the session's new notices. `activity`, unless empty, stays up while it is given.
    void draw(Session& session, std::string_view activity, Rect area);

    bool empty() const { return shown_.empty(); }

private:
    struct Shown {
        Notice notice;
        double until;
    };
    std::vector<Shown> shown_;
};

}  // namespace tw::ui
