// The parameters, a page at a time, beside the rail that picks the page.
#pragma once

#include <map>

#include "ui/panels/inspector/grammar.h"
#include "ui/state/navigation.h"
#include "ui/state/tree_view.h"
#include "ui/widgets/items.h"

namespace tw::ui {

class Inspector {
public:
    // Draws whatever a page has besides its parameters.
    using DrawExtra = std::function<void(Page)>;

    Inspector(Session& session, Navigation& navigation, Display& display, ParamRows& rows)
        : session_(session),
          navigation_(navigation),
          display_(display),
          rows_(rows),
          grammar_(session, rows) {}

    // What is `above` stays put; what comes `first` scrolls with the parameters.
    void draw(Rect area, const DrawExtra& above, const DrawExtra& first);

private:
    void draw_page(const DrawExtra& above, const DrawExtra& first);
    void draw_level_tabs();
    // Returns whether the search found any.
    bool draw_found_in_layers();
    // `heading_of` gives no name to a row that is not to be shown.
    void draw_sections(const std::function<std::string(const Param&)>& heading_of);

    Session& session_;
    Navigation& navigation_;
    Display& display_;
    ParamRows& rows_;
    GrammarBox grammar_;
    std::map<std::string, bool> is_folded_;  // By heading.
};

}  // namespace tw::ui
