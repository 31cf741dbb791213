// A few plain controls, each of which drives several real parameters.
#pragma once

#include "core/params/param.h"

namespace tw {

struct Essential {
    struct Follower {
        std::string_view key;
        float power = 0;  // It is multiplied by the lead's ratio to this power,
        float shift = 0;  // and gains this much for each unit that the lead does.
    };

    Generator generator;
    std::string_view label;
    std::string_view help;
    std::string_view lead;
    Range span;  // The lead's values at 0% and 100%.
    std::vector<Follower> followers;

    const char* why_idle(const Document& document) const;
    float percent_in(const Document& document) const;
    Document at_percent(const Document& start, float percent) const;
};

std::span<const Essential> essentials();

// The parameters that scale a generator's tree, the main one first.
std::vector<std::string_view> size_keys(Generator generator);

// With every length of the tree multiplied.
Document resized(Document document, float factor);

}  // namespace tw
