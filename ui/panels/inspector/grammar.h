// The box in which an L-system's rules are typed, with its fault and its constants' sliders.
#pragma once

#include <map>

#include "core/document/grammar/grammar.h"
#include "ui/widgets/param_rows.h"
#include "ui/widgets/wrapping.h"

namespace tw::ui {

class GrammarBox {
public:
    GrammarBox(Session& session, ParamRows& rows) : session_(session), rows_(rows) {}

    void draw(const Param& rules);

private:
    void draw_constants(const Param& rules);
    // Returns the rules as they now are.
    std::string draw_field(const Param& rules, float width);

    Session& session_;
    ParamRows& rows_;

    std::optional<std::string> parsed_text_;
    std::string fault_;
    WrappedText wrapped_;
    WrappedText at_click_;
    float wrapped_to_ = 0;           // A width.
    bool is_typing_ = false;         // The breaks then stay put.
    std::optional<Document> whole_;  // What the text gives as a file, if it holds settings too.
    std::vector<lsystem::Constant> constants_;  // Of the last text that had no fault.
    std::map<std::string, Range> ranges_;       // Held still while a slider is dragged.
};

}  // namespace tw::ui
