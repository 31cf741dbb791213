// What the panels share: the session, the view of it, and the dialogs.
#pragma once

#include "core/scene/camera.h"
#include "core/scene/composition.h"
#include "ui/param_rows.h"

namespace tw::ui {

struct ScreenshotRequest {
    Path path;
    glm::ivec2 size;
    bool transparent;
};

// How the tree is being looked at. None of it is saved or undone.
struct ViewState {
    Camera camera;
    glm::ivec2 size{1, 1};  // In pixels.
    bool is_framed = true;  // Until the user moves the camera, it follows each new tree.
    std::optional<Document> framed;
    bool show_leaves = true;
    bool wind_plays = false;
    float wind_time = 0;
};

struct Workbench {
    Workbench(const Origin& origin, std::vector<Place> places, const std::function<void()>& wake)
        : session(origin, wake), browser(std::move(places)) {}

    Session session;
    FileBrowser browser;
    ParamRows rows{session, browser};
    ViewState view;

    ExportOptions export_options;
    std::string export_extension = ".obj";
    int screenshot_scale = 1;
    bool screenshot_transparent = false;
    std::optional<ScreenshotRequest> screenshot;  // For the application to take.

    bool asks_to_quit = false;
    bool quits = false;

    // Needs a tree.
    Composition composition() const;
    void frame_tree();
};

}  // namespace tw::ui
