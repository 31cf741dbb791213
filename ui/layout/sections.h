// Where each row of the parameter table is shown in the inspector.
#pragma once

#include "core/base/params/param.h"
#include "ui/layout/pages.h"

namespace tw::ui {

enum class Control { usual, crown_shapes, grammar, wind };

struct Section {
    // Only what most people need is open at first. The two `last` ranks go at the end of their
    // page.
    enum class Rank { open, folded, last, last_and_folded };

    Page page = Page::none;
    std::string name;
    Rank rank = Rank::open;

    bool starts_folded() const { return rank == Rank::folded || rank == Rank::last_and_folded; }
    int order() const { return rank == Rank::last ? 1 : rank == Rank::last_and_folded ? 2 : 0; }
};

// Its page is none for a row that has a place of its own, such as the seed or a list's item.
const Section& section_of(const ParamSpec& param);
// Of a layer's rows, on the Foliage page.
struct LayerSection {
    const char* name;
    bool starts_open;
    // Each starts a run of the list's rows, which lasts until another section's begins.
    std::vector<std::string_view> first_keys;
};
std::span<const LayerSection> layer_sections();
Control control_of(const ParamSpec& param);

// The curve that is edited beside this row, or null.
const Param* curve_beside(const ParamSpec& param);

// Some are for one generator only.
bool has_page(const Document& document, Page page);

}  // namespace tw::ui
