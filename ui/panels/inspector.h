// The parameters, a page at a time, beside the rail that picks the page.
#pragma once

#include <set>

#include "ui/panels/grammar.h"
#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

class Inspector {
public:
    void draw(Workbench& bench, Rect area);

private:
    void draw_rail(const Document& document, Rect area);
    void draw_level_tabs(const Document& document);
    void draw_sections(Workbench& bench);
    bool draw_section_heading(const std::string& section);

    GrammarBox grammar_;
    Page page_ = Page::tree;
    int level_ = 1;
    std::set<std::string> folded_{"Advanced", "Several trunks", "Lamp 1", "Lamp 2"};
};

}  // namespace tw::ui
