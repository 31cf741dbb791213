// Opens the editor's window and runs it until it is closed.
#pragma once

#include "core/base/result.h"
#include "core/document/history.h"

namespace tw {

Result<> run_editor(const Origin& origin, bool show_leaves, const Warnings& warnings);

}  // namespace tw
