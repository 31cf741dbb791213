// The stems' centre lines alone, as OBJ lines that share a vertex wherever two stems meet.
#pragma once

#include "core/export/output.h"

namespace tw {

void write_skeleton_obj(const Output& output);

}  // namespace tw
