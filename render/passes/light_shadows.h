// Shadow maps for the sun and the lamps. They are kept while only the camera moves.
#pragma once

#include "render/stage.h"

namespace tw {

using PassCallback = std::function<void(const PassInfo&)>;

class LightShadows {
public:
    // Schedules whatever is out of date. `on_pass` must outlive the schedule.
    void schedule(Stage& stage, const PassCallback& on_pass);

    // Tells a lit pass where the sun's map lies.
    void describe(Frame& frame) const;
    void bind() const;
    GLuint sun_map() const { return sun_.id(); }

private:
    void schedule_sun(Stage& stage, Frame frame, const PassCallback& on_pass);
    void schedule_lamp(Stage& stage, Frame frame, int lamp, const PassCallback& on_pass);

    gl::Framebuffer framebuffer_;
    gl::Texture sun_;
    std::array<gl::Texture, Scene::kLamps> lamps_;
    Mat4 sun_view_projection_{1};
    float sun_texel_ = 0;  // In metres.
    std::optional<Shot> drawn_;
    std::vector<const Mesh*> drawn_meshes_;
};

}  // namespace tw
