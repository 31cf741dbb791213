#include "core/structure/generators.h"

#include "core/document/grammar/advice.h"
#include "core/structure/climber/generate.h"
#include "core/structure/growth/generate.h"
#include "core/structure/lsystem/turtle.h"
#include "core/structure/trunkless/generate.h"
#include "core/structure/vigour/generate.h"
#include "core/structure/weber_penn/advice.h"
#include "core/structure/weber_penn/generate.h"

namespace tw {

Generate make_generate(Generator generator) {
    switch (generator) {
        case Generator::weber_penn:
            return [scratch = std::make_shared<weber_penn::Scratch>()](
                       const Document& document, const Environment& /*around*/, Skeleton& out,
                       Warnings& advice) {
                WeberPenn tree = document.weber_penn;
                if (!document.has_plain_leaves()) tree.leaves = 0;
                weber_penn::advise_on_variations(tree, advice);
                return weber_penn::generate(tree, document.seed, *scratch, out);
            };
        case Generator::growth:
            return [history = std::make_shared<growth::History>(),
                    memory = std::make_shared<vigour::Memory>()](const Document& document,
                                                                 const Environment& around,
                                                                 Skeleton& out, Warnings& advice) {
                return has_history(document)
                           ? vigour::generate(document, around, *memory, out, advice)
                           : growth::generate(document, around, *history, out);
            };
        case Generator::lsystem:
            return [](const Document& document, const Environment& /*around*/, Skeleton& out,
                      Warnings& advice) {
                return lsystem::generate(document.lsystem, document.seed, out, advice);
            };
        case Generator::climber:
            return [](const Document& document, const Environment& around, Skeleton& out,
                      Warnings& /*advice*/) { return generate_climber(document, around, out); };
        case Generator::trunkless:
            return [](const Document& document, const Environment& around, Skeleton& out,
                      Warnings& /*advice*/) { return generate_trunkless(document, around, out); };
    }
    return {};
}

Result<Description> describe_generator(const Document& document) {
    using namespace lsystem;
    if (document.generator != Generator::lsystem) return Description();
    constexpr std::size_t kLongestWord = 10000;
    const Result<Derivation> derived = derive_word(document.lsystem, document.seed);
    if (!derived) return derived.error();
    Description description;
    if (derived->word.modules.size() <= kLongestWord)
        description.facts.emplace_back("word", derived->word.text());
    if (const auto drawn = walk(derived->word, document.lsystem); drawn && drawn->joints.empty()) {
        description.why_empty = {"the grammar draws nothing: its word has no F or D"};
        advise_on_grammar(document.lsystem, *derived, description.why_empty);
    }
    return description;
}

}  // namespace tw
