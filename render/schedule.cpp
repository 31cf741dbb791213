#include "render/schedule.h"

namespace tw {

void Schedule::add_in_bands(const std::function<void()>& draw) {
    constexpr int kPixelsABand = 500'000;
    const gl::Size size = pass_->size;
    const int rows = std::max(kPixelsABand / size.x, 64);
    for (int bottom = 0; bottom < size.y; bottom += rows) {
        add([=] {
            glEnable(GL_SCISSOR_TEST);
            glScissor(0, bottom, size.x, rows);
            draw();
            glDisable(GL_SCISSOR_TEST);
        });
    }
}

void Schedule::run_next() {
    const Step step = std::move(steps_.front());
    steps_.pop_front();
    if (uploaded_ != step.pass)
        gl::upload(GL_UNIFORM_BUFFER, frame_uniforms_,
                   std::as_bytes(std::span(&step.pass->frame, 1)), GL_STREAM_DRAW);
    uploaded_ = step.pass;
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, frame_uniforms_.id());
    glBindFramebuffer(GL_FRAMEBUFFER, step.pass->framebuffer);
    glViewport(step.pass->corner.x, step.pass->corner.y, step.pass->size.x, step.pass->size.y);
    gl::set_enabled(GL_SCISSOR_TEST, step.pass->is_scissored);
    glFrontFace(step.pass->front_face);
    for (const GLenum off : {GL_BLEND, GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_PRIMITIVE_RESTART})
        glDisable(off);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(step.pass->depth_test);
    glDepthMask(GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    step.draw();
}

}  // namespace tw
