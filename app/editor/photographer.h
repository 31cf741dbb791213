// Draws the pictures that the editor asks for, a slice a frame, and has them written.
#pragma once

#include <memory>

#include "render/renderer.h"
#include "ui/lod_sheet.h"
#include "ui/workspace.h"

namespace tw {

class Photographer {
public:
    // Takes up the editor's request once what it shows is built, and draws on for a moment.
    void advance(ui::Workspace& work);
    bool busy() const { return job_ != nullptr; }

private:
    struct Job {
        Path path;
        Document recipe;
        std::optional<ui::LodSheet> sheet;
        std::vector<Shot> shots;
        std::vector<Image> images;
        bool drawing = false;
        Film film{Film::Use::reading};
        Renderer renderer;
    };

    void start(const ui::Workspace& work, const ui::ScreenshotRequest& request);
    // Returns whether every shot is drawn.
    bool draw_on();

    std::unique_ptr<Job> job_;
};

}  // namespace tw
