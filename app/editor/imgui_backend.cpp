#include "app/editor/imgui_backend.h"

#include <SDL.h>
#include <glad/gl.h>
#include <imgui.h>

#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#elif __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#endif

#include "app/editor/keyboard.h"
#include "ui/widgets/theme.h"

namespace tw {
namespace {

bool is_button(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

// Plain letters also arrive as text, which is queued and never lost.
bool is_command_key(const SDL_Event& event) {
    if (event.type != SDL_KEYDOWN) return false;
    const SDL_Keysym key = as_shortcut_key(event.key.keysym);
    const bool is_letter =
        key.sym >= ' ' && key.sym < SDLK_DELETE && (key.mod & (KMOD_CTRL | KMOD_GUI)) == 0;
    const bool is_modifier = key.sym >= SDLK_LCTRL && key.sym <= SDLK_RGUI;
    return !is_letter && !is_modifier;
}

}  // namespace

ImGuiBackend::ImGuiBackend(const GlWindow& window) : window_(window.window()) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    theme::apply(1);
    ImGui_ImplSDL2_InitForOpenGL(window_, window.context());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

ImGuiBackend::~ImGuiBackend() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool ImGuiBackend::accepts(const SDL_Event& event) const {
    return !has_pressed_ && !(has_moved_ && (is_button(event) || is_command_key(event)));
}

void ImGuiBackend::handle(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    has_pressed_ |= is_button(event) || is_command_key(event);
    has_moved_ |= event.type == SDL_MOUSEMOTION || event.type == SDL_TEXTINPUT;
    if (event.type == SDL_MOUSEMOTION) pointer_ = {event.motion.x, event.motion.y};
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
    if (is_button(event) && event.button.button <= SDL_BUTTON_RIGHT) {
        constexpr std::array kImGuiButtons{0, 0, 2, 1};
        buttons_[kImGuiButtons[event.button.button]] = event.type == SDL_MOUSEBUTTONDOWN;
        pointer_ = {event.button.x, event.button.y};
    }
}

void ImGuiBackend::set_scale(float scale, float pixel_density) {
    if (scale == scale_ && pixel_density == pixel_density_) return;
    scale_ = scale;
    pixel_density_ = pixel_density;
    theme::apply(scale, pixel_density);
    // The next frame makes them again, with the new fonts.
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

void ImGuiBackend::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The backend has just read the devices as they are now, which may be several events ahead.
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(pointer_.x, pointer_.y);
#else
    io.MousePos = {pointer_.x, pointer_.y};
    std::ranges::copy(buttons_, std::begin(io.MouseDown));
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeySuper = (modifiers_ & KMOD_GUI) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
#endif
    has_moved_ = has_pressed_ = false;
    ImGui::NewFrame();
}

void ImGuiBackend::end_frame() const {
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glActiveTexture(GL_TEXTURE0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_);
}

}  // namespace tw
