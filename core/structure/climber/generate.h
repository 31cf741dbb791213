// The generator of a climber, which grows from its spots over its supports.
#pragma once

#include "core/document/document.h"
#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

Result<> generate_climber(const Document& document, const Environment& around, Skeleton& out);

}  // namespace tw
