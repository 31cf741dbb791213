// Fits a species' parameters, so that the figures of nearly any seed lie within given ranges.
#pragma once

#include "core/base/params/param.h"
#include "core/pipeline/build.h"

namespace tw {

struct Figure {
    std::string_view name;
    float (*of)(const Tree& tree);
    bool needs_leaves = false;
    std::optional<Range> scanned =
        std::nullopt;  // That of laser scans of broadleaves, a little widened.
};

std::span<const Figure> all_figures();

struct FitTarget {
    const Figure* figure;
    Range range;
};

struct Fit {
    Document document;
    std::vector<Range> found;  // For each target, over seeds that the fitting did not see.
};

// Those that are worth varying in most trees. All are numbers that have an effect on this one.
std::vector<Param> usual_unknowns(const Document& document);

// It changes the `unknowns` as little as it can. With none, it only measures.
Result<Fit> fit_species(const Document& start, std::span<const FitTarget> targets,
                        std::span<const Param> unknowns);

inline constexpr std::size_t kMostUnknowns = 15;

}  // namespace tw
