#include "app/platform/gl_window.h"

#include <SDL.h>
#include <glad/gl.h>

#include "app/platform/system.h"
#include "app/platform/window_place.h"
#include "core/base/embedded.h"
#include "core/files/images/codec.h"

namespace tw {
namespace {

void set_icon(SDL_Window* window) {
    Result<Image> icon = decode_image(find_embedded(embedded_icons(), "icon"));
    if (!icon) return;
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
        SDL_CreateRGBSurfaceWithFormat(0, icon->width, icon->height, 32, SDL_PIXELFORMAT_RGBA32),
        SDL_FreeSurface);
    if (!surface) return;
    // SDL's rows run from the top.
    auto* row = static_cast<Pixel*>(surface->pixels);
    for (int y = icon->height; y-- > 0;) row = std::copy_n(&icon->at(0, y), icon->width, row);
    SDL_SetWindowIcon(window, surface.get());
}

}  // namespace

Result<std::unique_ptr<GlWindow>> GlWindow::create(const char* driver, unsigned flags) {
    auto made = std::make_unique<GlWindow>();
    // A signal should end the program, not post an event that may never be read.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // On Windows too, sizes are then in units that each monitor's scale turns into pixels.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    if (SDL_VideoInit(driver) != 0) return fail("cannot start graphics: {}", SDL_GetError());
    if ((flags & SDL_WINDOW_RESIZABLE) != 0 &&
        std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen") {
        return fail(
            "there is no display to open the editor on. `treewright --help` lists what works "
            "without one");
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    // macOS offers no other kind.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

    // Wayland places a window by its first frame, which may still have this size.
    const glm::ivec2 size =
        (flags & SDL_WINDOW_RESIZABLE) != 0 ? glm::ivec2(1280, 720) : glm::ivec2(16);
    made->window_ = SDL_CreateWindow("Treewright", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                     size.x, size.y, SDL_WINDOW_HIDDEN | SDL_WINDOW_OPENGL | flags);
    if (made->window_ == nullptr)
        return fail("cannot open a window for OpenGL 3.3: {}", SDL_GetError());
    made->context_ = SDL_GL_CreateContext(made->window_);
    if (made->context_ == nullptr ||
        gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) == 0) {
        return fail(
            "Treewright needs OpenGL 3.3, which this machine's graphics driver does not offer. "
            "Try a newer driver from the maker of its graphics card");
    }
    return made;
}

Result<std::unique_ptr<GlWindow>> GlWindow::open() {
    // SDL would otherwise swallow the click that focuses the window, and keep the screen awake.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    // It would also ask the desktop to switch off its compositor, as for a game.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    Result<std::unique_ptr<GlWindow>> window =
        create(drivers_for_window(), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window) SDL_GL_SetSwapInterval(1);
    return window;
}

Result<std::unique_ptr<GlWindow>> GlWindow::open_offscreen() {
    return create(drivers_for_no_window(), 0);
}

void GlWindow::show(glm::ivec2 size) const {
    WindowPlace place{{glm::ivec2(SDL_WINDOWPOS_CENTERED), size}, false};
    if (SDL_Rect room; SDL_GetDisplayUsableBounds(0, &room) == 0) {
        // They stay 0 on a desktop that frames a window only once it is shown.
        glm::ivec2 before(0);
        glm::ivec2 after(0);
        SDL_GetWindowBordersSize(window_, &before.y, &before.x, &after.y, &after.x);
        place = place_window(size, {{room.x, room.y}, {room.w, room.h}}, before, after);
    }
    SDL_SetWindowSize(window_, place.inside.size.x, place.inside.size.y);
    SDL_SetWindowPosition(window_, place.inside.corner.x, place.inside.corner.y);
    set_icon(window_);
    SDL_ShowWindow(window_);
    if (place.is_maximised) SDL_MaximizeWindow(window_);
}

// Other desktops scale by pixel_density(). X11's figures for dots an inch are often made up, so
// there the count of rows decides.
float GlWindow::natural_scale() const {
    if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
    SDL_Rect screen{};
    SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window_), &screen);
    const int rows = std::min(screen.w, screen.h);
    return rows >= 2000 ? 2 : rows >= 1600 ? 1.5F : 1;
}

float GlWindow::pixel_density() const {
    int units = 0;
    int pixels = 0;
    SDL_GetWindowSize(window_, &units, nullptr);
    SDL_GL_GetDrawableSize(window_, &pixels, nullptr);
    // In steps, so that rounding at a fractional scale does not remake the fonts at each size.
    return std::max(
        std::round(8.F * static_cast<float>(pixels) / static_cast<float>(std::max(units, 1))) / 8,
        1.F);
}

double GlWindow::refresh_ms() const {
    constexpr int kUsualRate = 60;
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return 1000.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : kUsualRate);
}

GlWindow::~GlWindow() {
    if (context_ != nullptr) SDL_GL_DeleteContext(context_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_VideoQuit();
}

}  // namespace tw
