// The buttons, switches and rows that the panels are made of.
#pragma once

#include <optional>

#include "ui/widgets/labels.h"

namespace tw::ui {

enum class Look { plain, quiet, primary, chosen };

// `name` is its identity and its landmark.
bool button(std::string_view name, std::string_view label, Look look = Look::plain,
            float width = 0);

bool toggle(bool& value);

// Returns whether it was clicked. Without `folded` it has no arrow.
bool section_heading(const std::string& name, std::optional<bool> folded = std::nullopt);

// Starts a row of the inspector, and returns the width that is left for its controls.
float row_label(std::string_view label, bool changed);
// Ends such a row.
bool reset_button(const std::string& name);

void search_field(const char* name, const char* hint, std::string& words, float width);

}  // namespace tw::ui
