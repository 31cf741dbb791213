// Warnings for parameters that are legal, but give a broken tree on some seeds.
#pragma once

#include "core/base/result.h"
#include "core/document/weber_penn.h"

namespace tw::weber_penn {

void advise_on_variations(const WeberPenn& tree, Warnings& warnings);

}  // namespace tw::weber_penn
