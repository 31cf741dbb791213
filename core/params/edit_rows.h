// The fields of a hand edit, for presets and the editor.
#pragma once

#include "core/params/rows.h"

namespace tw {

struct EditRow {
    Param param;  // With no get or set: it belongs to an edit, not a document.
    Field field;
};

std::span<const EditRow> edit_rows();
const EditRow* find_edit_row(std::string_view key);

}  // namespace tw
