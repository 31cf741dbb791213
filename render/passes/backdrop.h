// Draws the sky, the ground and its grass, or the studio.
#pragma once

#include "render/stage.h"

namespace tw {

class Backdrops {
public:
    void schedule_ground(Stage& stage);
    void schedule_grass(Stage& stage);

private:
    gl::Uniforms prepare(Stage& stage, std::string_view shader);

    gl::Texture noise_;
    bool has_noise_ = false;
};

}  // namespace tw
