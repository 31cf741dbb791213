// Which stages of building must run again because others do.
#pragma once

#include "core/base/params/spec.h"
#include "core/document/document.h"

namespace tw {

// Adds the stages that depend on those given.
Stages with_dependents(Stages stale, const Document& document, const Document& before);

}  // namespace tw
