// Small plants for the tests of layers.
#pragma once

#include "core/foliage/grown_group.h"
#include "tests/support/trees.h"

namespace tw::test {

Document small_apple(const Settings& settings = {});
// One short stem, which bears a ready-made group with small textures. Its first layer is "top".
Document potted(std::string_view group, const Settings& settings = {});

GroupSpec spec_of(const Document& document, int layer);

}  // namespace tw::test
