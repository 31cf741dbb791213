// A string of symbols with their arguments, and its derivation from a grammar.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/document/grammar/grammar.h"
#include "core/document/lsystem.h"

namespace tw::lsystem {

struct Module {
    Key key;  // Passed down through rewriting, so that chance in one branch leaves the others
              // alone.
    std::uint32_t first_argument;
    std::uint8_t argument_count;
    char symbol;
};

struct Word {
    std::vector<Module> modules;
    std::vector<float> arguments;
    SymbolNames names;

    std::span<const float> arguments_of(const Module& module) const {
        return {arguments.data() + module.first_argument, module.argument_count};
    }
    // The index of the ']' that ends the branch holding `index`, or the word's size.
    std::size_t end_of_branch(std::size_t index) const;
    std::string text() const;
};

// How far a rule came towards being applied, at the most.
enum class Reach : std::uint8_t { no_symbol, other_arguments, unmatched, matched };

struct Derivation {
    Grammar grammar;
    std::vector<Template> axiom;
    Word word;
    std::vector<Reach> reach;  // By rule.
};

Result<Derivation> derive_word(const LSystem& system, int seed);

}  // namespace tw::lsystem
