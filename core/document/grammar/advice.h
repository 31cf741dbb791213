// Warnings for a grammar that is legal, but probably does not mean what its writer did.
#pragma once

#include "core/document/grammar/word.h"

namespace tw::lsystem {

// Of its rules, constants, comments and symbols.
void advise_on_grammar(const LSystem& system, const Derivation& derivation, Warnings& warnings);

// Of leaves and widths that are out of all proportion to a tree that is `size` metres across.
void advise_on_sizes(const LSystem& system, const Word& word, float size, Warnings& warnings);

// `comment` is what followed a word on its line.
void advise_on_comment(std::string_view word, std::string_view comment, Warnings& warnings);

}  // namespace tw::lsystem
