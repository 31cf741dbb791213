// Turns a drag over the picture into a drawn trunk, limb or root.
#pragma once

#include "ui/panels/viewport/viewport.h"
#include "ui/state/notices.h"
#include "ui/state/picking.h"

namespace tw::ui {

class Pencil {
public:
    Pencil(Session& session, const LiveTree& live, const TreeView& view, Picking& picking,
           Notices& notices)
        : session_(session), live_(live), view_(view), picking_(picking), notices_(notices) {}

    void follow(const Screen& screen, const Pointer& pointer);

private:
    struct Start {
        Vec3 point;
        std::optional<Key> host;   // None on the ground.
        bool is_low = true;        // On the ground, on a root or at the foot of a trunk.
        bool is_own_foot = false;  // Of the species' own trunk, which a drawn one may replace.
    };

    // None in the sky.
    std::optional<Start> start_at(const Screen& screen, Vec2 place) const;
    std::optional<Start> start_on_ground(const Screen& screen, Vec2 place) const;
    // Empty unless most of the drag was over a ground or a support.
    Polyline on_surface(const Screen& screen, const Start& start) const;
    Vec3 plane_normal(const Screen& screen) const;
    Polyline on_ground(const Screen& screen, const Start& start) const;
    DrawnStem stem_from(const Screen& screen, const Start& start) const;
    void finish(const Screen& screen);

    Session& session_;
    const LiveTree& live_;
    const TreeView& view_;
    Picking& picking_;
    Notices& notices_;
    std::optional<Start> start_;
    std::vector<Vec2> trail_;  // Empty unless a drag is under way.
};

}  // namespace tw::ui
