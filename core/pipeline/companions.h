// Builds the plants that stand beside a tree in pictures.
#pragma once

#include <map>

#include "core/tree/tree.h"

namespace tw {

// Keeps those of the last document.
class CompanionBuilder {
public:
    using Build = Result<TreePtr> (*)(const Document&);

    // Gives the tree its companions, and adds to its faults. They follow its season, but not while
    // it is a draft, as they would hold up the slider.
    void build(Tree& tree, Build build_one);

private:
    std::map<std::string, Result<TreePtr>> known_;  // By all that decided each.
    std::optional<float> season_;
};

}  // namespace tw
