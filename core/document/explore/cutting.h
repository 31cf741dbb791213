// Cutting a stem that may have been cut before.
#pragma once

#include "core/document/document.h"

namespace tw {

// Stores the edit. A dated cut that the tree has answered by the age of this edit's own is kept.
void set_edit_after_cuts(Document& document, const StemEdit& edit);

}  // namespace tw
