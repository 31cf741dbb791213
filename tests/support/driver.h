// Runs the real editor's frames with no window, and works it as a person would.
#pragma once

#include "tests/support/scratch.h"
#include "ui/editor.h"

namespace tw::test {

class Driver {
public:
    // The file browser starts in `folder`. Settings and caches go in its hidden folder .home.
    Driver(const Document& document, const Scratch& folder, Vec2 size = {1440, 880});
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver();

    ui::Workspace& work() { return editor_->work; }
    Session& session() { return work().session; }
    std::span<const ui::ThumbnailPtr> wanted_thumbnails() const {
        return editor_->wanted_thumbnails();
    }
    const Document& document() { return session().document(); }
    std::string title() const { return editor_->title(); }

    bool shows(std::string_view landmark) const {
        return editor_->report.landmarks.contains(landmark);
    }
    // Scrolls the inspector if that is needed to see it.
    Vec2 place_of(std::string_view landmark);
    ui::Rect area_of(const std::string& landmark) const {
        return editor_->report.landmarks.at(landmark);
    }
    Screen screen();

    // Each stands for a tenth of a second.
    void frames(int count = 3);
    // Waits for builds and writes too.
    void settle();
    void wait_for_lods();
    void point_at(Vec2 place);
    void hold(bool down, int button = 0);
    void click(std::string_view landmark);
    void click_at(Vec2 place, int button = 0);
    void drop(const Path& file);
    void drag(std::string_view landmark, Vec2 by, int button = 0);
    // With the button held, through each place in turn.
    void trace(const std::vector<Vec2>& places, int button = 0);
    void wheel(float steps);
    void press(std::string_view keys);
    void type(const std::string& text);
    // Types the text and presses Return.
    void enter(const std::string& text);

    Image uploaded;  // The latest that a panel wanted to draw.

private:
    std::unique_ptr<ui::Editor> editor_;
};

}  // namespace tw::test
