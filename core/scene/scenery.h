// The obstacles and trellises that pictures show beside a tree.
#pragma once

#include <memory>

#include "core/environment/environment.h"
#include "core/geometry/mesh.h"

namespace tw {

// Null if there are none.
std::shared_ptr<const Mesh> make_scenery(const Environment& around);

}  // namespace tw
