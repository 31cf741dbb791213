// Gathers a picture's samples: drawn in linear light, then tone mapped and averaged.
#pragma once

#include "core/base/image/image.h"
#include "core/base/result.h"
#include "render/light_meter.h"

namespace tw {

class Film {
public:
    // Only a film that is for showing has a texture().
    enum class Use { showing, reading };
    explicit Film(Use use = Use::showing) : use_(use) {}

    // `oversampling` is from 1 to 3: how much finer than the picture each pass is drawn.
    void resize(gl::Size size, int oversampling);

    // What shows wherever the scene is clear. It has the picture's size, and lasts for every pass.
    GLuint background_framebuffer() const { return background_.framebuffer.id(); }
    GLuint scene_framebuffer() const { return scene_.framebuffer.id(); }
    gl::Size scene_size() const { return size_ * oversampling_; }

    // Averages the pass just drawn into the picture.
    void schedule_exposure(DrawContext& context, int passes_so_far, int passes);

    // Of the passes so far: 8-bit sRGB with premultiplied alpha, bottom row first.
    GLuint texture() const { return shown_.colour.id(); }
    Image read() const;

private:
    struct Target {
        gl::Framebuffer framebuffer;
        gl::Texture colour;

        void allocate(GLint format, gl::Size size) const;
    };

    void schedule_defocus(DrawContext& context);

    Use use_;
    gl::Size size_{0};
    int oversampling_ = 0;
    Target background_;
    Target scene_;
    gl::Texture depth_;
    Target sum_;
    Target shown_;
    LightMeter meter_;
};

}  // namespace tw
