// Which generator makes a tree's skeleton.
#pragma once

namespace tw {

// In the order of core/document/generators/registry.h. Scripts may use the numbers, so add to the
// end.
enum class Generator { weber_penn, growth, lsystem, climber, trunkless };

}  // namespace tw
