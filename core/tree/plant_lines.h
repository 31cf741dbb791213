// The centre lines of a whole plant.
#pragma once

#include "core/structure/centre_lines.h"
#include "core/tree/tree.h"

namespace tw {

// Those of its wood. A rosette or a tuft has next to none, so it also has those of its stalks and
// of its long leaves. Each point comes after the one that carries it.
CentreLines plant_lines_of(const Tree& tree);

}  // namespace tw
