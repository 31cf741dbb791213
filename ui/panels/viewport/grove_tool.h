// The tool that plants more trees of the species, which grow up with the first.
#pragma once

#include "ui/panels/viewport/viewport.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

class GroveTool {
public:
    GroveTool(Session& session, ParamRows& rows, Notices& notices)
        : session_(session), rows_(rows), notices_(notices) {}

    void follow(const Screen& screen, const Pointer& pointer);
    // On the tool's card.
    void draw_settings();

private:
    void plant(Vec3 place);

    Session& session_;
    ParamRows& rows_;
    Notices& notices_;
    std::size_t picked_ = 0;  // Among the document's other trunks, if it has so many.
};

}  // namespace tw::ui
