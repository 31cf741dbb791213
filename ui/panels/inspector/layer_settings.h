// The rest of the Foliage page: the controls that the chosen layer has.
#pragma once

#include <set>

#include "ui/widgets/param_rows.h"

namespace tw::ui {

// With the label that suits that kind of organ. `key` is the row's within its layer.
Param in_words_of(OrganKind kind, Param row, std::string_view key);

class LayerSettings {
public:
    LayerSettings(Session& session, ParamRows& rows) : session_(session), rows_(rows) {}

    // `layer` may be kNoLayer.
    void draw(int layer);

private:
    Session& session_;
    ParamRows& rows_;
    std::set<std::string> toggled_;  // The sections that are not as they started.
};

}  // namespace tw::ui
