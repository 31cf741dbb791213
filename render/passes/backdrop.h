// Draws the sky, the ground and its grass, or the studio.
#pragma once

#include "render/draw_context.h"

namespace tw {

class Backdrops {
public:
    // With the hills and woods on its horizon.
    void schedule_sky(DrawContext& context);
    void schedule_ground(DrawContext& context);
    void schedule_grass(DrawContext& context);

    // The set is finished with the same noise.
    void bind_noise();

private:
    gl::Uniforms prepare(DrawContext& context, std::string_view shader, gl::Features features);

    gl::Texture noise_;
    bool has_noise_ = false;
};

}  // namespace tw
