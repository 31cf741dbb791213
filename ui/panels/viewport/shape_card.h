// The card of the Shapes tool: what can be added, and the picked shape's settings.
#pragma once

#include "ui/commands/commands.h"
#include "ui/state/picking.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

class ShapeCard {
public:
    ShapeCard(Session& session, const LiveTree& live, Picking& picking, ParamRows& rows,
              FileBrowser& browser, const Commands& commands)
        : session_(session),
          live_(live),
          picking_(picking),
          rows_(rows),
          browser_(browser),
          commands_(commands) {}

    void draw();

private:
    void draw_adder(const char* name, const char* label, std::initializer_list<ShapeRole> roles);
    void draw_settings(std::size_t index);

    Session& session_;
    const LiveTree& live_;
    Picking& picking_;
    ParamRows& rows_;
    FileBrowser& browser_;
    const Commands& commands_;
    bool shows_more_ = false;
};

}  // namespace tw::ui
