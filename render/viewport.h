// Keeps a live picture of a shot: quick while it changes, refined at rest, then left alone.
#pragma once

#include "render/quality_ladder.h"
#include "render/renderer.h"

namespace tw {

class Viewport {
public:
    // Does a bounded amount of drawing, or none if the picture is already finished.
    // While `moving`, more changes are expected at once and refining would be wasted.
    // `refresh_ms` is the display's period.
    void update(const Shot& shot, bool moving, double refresh_ms = 1000.0 / 60);

    // Goes on with a picture that update() has begun to refine. False once there is no more to do.
    bool refine_for(double milliseconds) {
        return refining_ && !renderer_.done() && !renderer_.advance(milliseconds);
    }

    // Of the latest picture.
    const RenderStats& stats() const { return renderer_.stats(); }
    bool refined() const { return refining_ && renderer_.done(); }
    GLuint texture() const {
        return (refining_ && renderer_.passes_done() > 0 ? still_ : quick_).texture();
    }

private:
    void draw_quickly(Shot shot, double refresh_ms);

    Renderer renderer_;
    Film quick_;
    Film still_;
    std::optional<Shot> shot_;
    bool refining_ = false;
    QualityLadder ladder_;
};

}  // namespace tw
