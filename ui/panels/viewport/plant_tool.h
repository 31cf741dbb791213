// The tool that says where things are planted: the plant itself, more of it, and other plants.
#pragma once

#include "ui/panels/viewport/viewport.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

class PlantTool {
public:
    PlantTool(Session& session, const LiveTree& live, ParamRows& rows, FileBrowser& browser,
              Notices& notices)
        : session_(session), live_(live), rows_(rows), browser_(browser), notices_(notices) {}

    void follow(const Screen& screen, const Pointer& pointer);
    // On the tool's card.
    void draw_settings();

private:
    // What a click plants.
    enum class Mode { itself, more, companion };

    bool is_offered(Mode mode) const;
    Mode mode() const;
    // All three take a place in the set.
    void move_itself(Vec3 place);
    void add_more(Vec3 place);
    void add_companion(Vec3 place);
    void drag_handles(const Screen& screen);
    void draw_more();
    void draw_companion();

    Session& session_;
    const LiveTree& live_;
    ParamRows& rows_;
    FileBrowser& browser_;
    Notices& notices_;
    std::optional<Mode> chosen_;
    Companion next_{.preset = "boxwood_shrub"};
    std::size_t picked_ = 0;  // In the list of the present mode, if that is so long.
};

}  // namespace tw::ui
