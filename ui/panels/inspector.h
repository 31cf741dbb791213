// The parameters, a page at a time, beside the rail that picks the page.
#pragma once

#include <set>

#include "ui/panels/essentials.h"
#include "ui/panels/grammar.h"
#include "ui/panels/swatch.h"
#include "ui/widgets.h"
#include "ui/workbench.h"

namespace tw::ui {

class Inspector {
public:
    void draw(Workbench& bench, Rect area);

private:
    void draw_page(Workbench& bench);
    // `section_of` gives no name to a row that is not to be shown.
    void draw_sections(Workbench& bench,
                       const std::function<std::string(const Param&)>& section_of);

    EssentialsPage essentials_;
    GrammarBox grammar_;
    Swatch swatch_;
    std::set<std::string> folded_{"Advanced", "Several trunks", "Lamp 1", "Lamp 2"};
};

}  // namespace tw::ui
