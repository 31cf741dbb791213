// Opens the editor's window and runs it until it is closed.
#pragma once

#include "core/base/math.h"
#include "core/base/result.h"
#include "core/document/history.h"

namespace tw {

inline constexpr glm::ivec2 kFirstWindowSize{1440, 880};

Result<> run_editor(const Origin& origin, bool show_leaves, const Warnings& warnings);

}  // namespace tw
