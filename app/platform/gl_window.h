// A window with an OpenGL 3.3 context, or the context alone. This is all that opens either.
#pragma once

#include <memory>

#include "core/base/math.h"
#include "core/base/result.h"

struct SDL_Window;

namespace tw {

// Only one may exist at a time. Its context is current, and OpenGL's functions are loaded.
class GlWindow {
public:
    // It stays hidden until show().
    static Result<std::unique_ptr<GlWindow>> open();

    // Needs no display.
    static Result<std::unique_ptr<GlWindow>> open_offscreen();

    GlWindow() = default;
    GlWindow(const GlWindow&) = delete;
    GlWindow& operator=(const GlWindow&) = delete;
    ~GlWindow();

    // It is maximised if that size, with its frame, does not fit beside the taskbar.
    void show(glm::ivec2 size) const;
    // How much larger than usual an interface should be on its screen.
    float natural_scale() const;
    // The framebuffer's pixels to one unit of the window.
    float pixel_density() const;
    // The period of its display.
    double refresh_ms() const;

    SDL_Window* window() const { return window_; }
    void* context() const { return context_; }

private:
    static Result<std::unique_ptr<GlWindow>> create(const char* driver, unsigned flags);

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace tw
