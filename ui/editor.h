// The whole interface, a frame at a time. It knows neither the window nor OpenGL.
#pragma once

#include "ui/panels/inspector.h"
#include "ui/panels/notices.h"
#include "ui/panels/viewport.h"

namespace tw::ui {

class Editor {
public:
    // Needs a current ImGui context with the theme applied.
    Editor(const Origin& origin, Host host) : bench(origin, std::move(host)) {}

    // Between ImGui::NewFrame() and ImGui::Render(). `activity` is what the application is busy
    // with.
    void draw(const DrawPicture& draw_picture, std::string_view activity = {});

    // Named as in "Ctrl+Shift+S" or "Escape".
    void press(std::string_view keys);

    std::string title() const;

    // Whether something on screen will change without any input.
    bool has_timers() const;

    Workbench bench;
    Landmarks landmarks;

private:
    Inspector inspector_;
    Notices notices_;
};

}  // namespace tw::ui
