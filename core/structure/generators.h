// Runs each generator.
#pragma once

#include <functional>

#include "core/document/document.h"
#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

// Fills `out`, whose storage it may reuse, and keeps a skeleton's invariants. On failure the
// contents are unspecified. `advice` gets what is legal but probably not meant.
// It need not keep to `around`: later steps see to that.
using Generate = std::function<Result<>(const Document& document, const Environment& around,
                                        Skeleton& out, Warnings& advice)>;

// Each call gives a function with working memory of its own.
Generate make_generate(Generator generator);

// What `treewright info` adds for a generator.
struct Description {
    std::vector<std::pair<std::string, std::string>> facts;
    Warnings why_empty;  // If there is no tree to build, though there is something to describe.
};

Result<Description> describe_generator(const Document& document);

}  // namespace tw
