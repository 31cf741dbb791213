// The L-system generator: a turtle walks the word and leaves a tree behind.
#pragma once

#include "core/document/grammar/word.h"
#include "core/structure/joint_graph.h"

namespace tw::lsystem {

// It has no joints if the word draws nothing.
Result<JointGraph> walk(const Word& word, const LSystem& system);

// Reuses `out`'s storage. On failure its contents are unspecified.
Result<> generate(const LSystem& system, int seed, Skeleton& out, Warnings& warnings);

}  // namespace tw::lsystem
