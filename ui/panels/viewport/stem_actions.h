// What can be done to the picked stems: on their card, and in the menu of a right-click.
#pragma once

#include "ui/commands/commands.h"
#include "ui/state/picking.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

class StemActions {
public:
    StemActions(Session& session, const LiveTree& live, const TreeView& view, Picking& picking,
                ParamRows& rows, const Commands& commands)
        : session_(session),
          live_(live),
          view_(view),
          picking_(picking),
          rows_(rows),
          commands_(commands) {}

    void draw_card(Rect area);
    // Of the last that was picked, if it is a drawn one. Returns whether it is.
    bool draw_drawn_rows();
    // In the viewport's window.
    void draw_menu(bool opens);

private:
    void draw_factor(std::string_view key, float StemEdit::* factor, bool at_mark = false);
    void draw_profile();
    void draw_scar_size();
    void draw_cut_dates();
    void draw_damage_items();
    void draw_stem_items();
    void roll_anew();
    void reset();
    void add_pad(const Node& mark);

    Session& session_;
    const LiveTree& live_;
    const TreeView& view_;
    Picking& picking_;
    ParamRows& rows_;
    const Commands& commands_;
};

}  // namespace tw::ui
