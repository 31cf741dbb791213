// A picture as a queue of short steps, so that a slow one can be drawn between frames of the UI.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "render/frame.h"

namespace tw {

// Where steps draw, and what their shaders see.
struct Pass {
    GLuint framebuffer;
    gl::Size size;
    Frame frame;
    // The rest differ only in a host's target.
    glm::ivec2 corner{0};
    bool is_scissored = false;
    GLenum depth_test = GL_LEQUAL;
    GLenum front_face = GL_CCW;
};

class Schedule {
public:
    // Later steps draw in this pass.
    void begin(const Pass& pass) { pass_ = std::make_shared<Pass>(pass); }
    const Pass& pass() const { return *pass_; }

    // A step starts with depth tested and written, nothing culled or blended, and filled polygons.
    void add(std::function<void()> draw) { steps_.push_back({pass_, std::move(draw)}); }

    // For a draw that covers much of the target: makes a step of each band of rows.
    void add_in_bands(const std::function<void()>& draw);

    bool empty() const { return steps_.empty(); }
    void clear() { steps_.clear(); }
    void run_next();

private:
    struct Step {
        std::shared_ptr<const Pass> pass;
        std::function<void()> draw;
    };

    std::shared_ptr<const Pass> pass_;
    std::shared_ptr<const Pass> uploaded_;
    std::deque<Step> steps_;
    gl::Buffer frame_uniforms_;
};

}  // namespace tw
