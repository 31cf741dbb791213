// A document's shapes, drawn over the picture with handles to move, size and turn them.
#pragma once

#include "ui/panels/viewport/viewport.h"
#include "ui/state/picking.h"

namespace tw::ui {

class ShapeHandles {
public:
    ShapeHandles(Session& session, const LiveTree& live, Picking& picking)
        : session_(session), live_(live), picking_(picking) {}

    void draw(const Screen& screen);

private:
    // What its position is measured from. A set moves past the tree's foot as it is dragged.
    Vec3 origin_of(const SceneShape& shape) const;
    Vec3 grabbed_point() const;
    // None while its mesh has not been read.
    std::optional<Body> body_of(std::size_t index) const;
    // Whether the grip is being dragged. It notes what the shape was when the drag began.
    bool drags(std::string_view name, const Screen& screen, Vec3 point, std::string_view help,
               const SceneShape& shape, ImU32 colour);
    void drag_middle(const Screen& screen, const Body& body, std::size_t index, SceneShape& shape);
    void drag_faces(const Screen& screen, const Body& body, SceneShape& shape);
    void drag_turn(const Screen& screen, const Body& body, SceneShape& shape);
    static void drag_direction(const Screen& screen, const Body& body, SceneShape& shape);

    Session& session_;
    const LiveTree& live_;
    Picking& picking_;
    SceneShape grabbed_;
    Vec3 grabbed_at_{0};
};

}  // namespace tw::ui
