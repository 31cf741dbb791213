// Shadow maps for the sun and the lamps. They are kept while only the camera moves.
#pragma once

#include "render/draw_context.h"

namespace tw {

enum class PassKind { shadow_marking, lighting };

struct PassInfo {
    PassKind kind;
    int light;  // In a shadow pass: 0 is the sun, and lamps count from 1.
    Mat4 view_projection;
};

// Lets a host draw its own objects into a pass.
using PassCallback = std::function<void(const PassInfo&)>;

class LightShadows {
public:
    // Schedules whatever is out of date, or with a callback, everything.
    void schedule(DrawContext& context, const PassCallback& on_pass = nullptr);

    // Tells a lit pass where the sun's map lies.
    void describe(Frame& frame) const;
    void bind() const;
    GLuint sun_map() const { return sun_.id(); }

private:
    void schedule_sun(DrawContext& context, Frame frame, const PassCallback& on_pass);
    void schedule_lamp(DrawContext& context, Frame frame, int lamp, const PassCallback& on_pass);

    gl::Framebuffer framebuffer_;
    gl::Texture sun_;
    std::array<gl::Texture, Scene::kLamps> lamps_;
    Mat4 sun_view_projection_{1};
    float sun_texel_ = 0;  // In metres.
    float sun_depth_ = 0;  // These two are as in a Frame.
    Vec4 sun_focus_{0};
    std::optional<Shot> drawn_;
    std::vector<const Mesh*> drawn_meshes_;
};

}  // namespace tw
