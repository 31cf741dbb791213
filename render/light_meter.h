// Finds how far a camera would open up for the shade that it sees.
#pragma once

#include "render/draw_context.h"

namespace tw {

class LightMeter {
public:
    // Of a pass that has been drawn into these textures. A meter that `eases` goes only part of the
    // way from its last reading, so that a moving picture does not flicker.
    void schedule(DrawContext& context, const gl::Texture& scene, const gl::Texture& background,
                  bool eases);

    // At least 1. It is ready once the scheduled steps have run.
    float gain() const { return gain_; }

private:
    gl::Framebuffer framebuffer_;
    gl::Texture readings_;
    float gain_ = 1;
};

}  // namespace tw
