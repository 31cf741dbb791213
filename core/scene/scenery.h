// The obstacles and trellises that pictures show beside a tree.
#pragma once

#include <memory>

#include "core/base/geometry/mesh.h"
#include "core/structure/environment/environment.h"

namespace tw {

// Null if there are none.
std::shared_ptr<const Mesh> make_scenery(const Environment& around);

}  // namespace tw
