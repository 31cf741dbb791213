// Which stages of building must run again because others do.
#pragma once

#include "core/base/params/spec.h"
#include "core/document/document.h"

namespace tw {

// Whether its plain leaves take their shape from their texture.
bool is_outlined(const Document& document);

// Adds the stages that depend on those given.
Stages with_dependents(Stages stale, const Document& document, const Document& before);

}  // namespace tw
