#include "core/pipeline/fit.h"

#include <bit>

#include <numeric>
#include "core/base/params/values.h"
#include "core/document/table/table.h"
#include "core/structure/branching.h"
#include "core/structure/measure.h"
#include "core/tree/cover.h"

// A response surface (Box and Wilson 1951). Each round grows trees with every unknown a step up or
// down, in the rows of a Hadamard matrix, and each on a new seed. That gives every figure's slopes
// and its scatter. The unknowns then move to where that plane best meets the targets.
namespace tw {
namespace {

constexpr int kTrials = 32;
static_assert(2 * kMostUnknowns < kTrials);

template <float Branching::* Field>
float of_branching(const Tree& tree) {
    return branching_of(centre_lines_of(*tree.skeleton)).*Field;
}

float trunk_diameter(const Tree& tree) {
    constexpr float kBreastHeight = 1.3F;
    return 2 * node_at(tree.skeleton->nodes_of(tree.skeleton->stems[0]), kBreastHeight).radius;
}

// Figures are compared by their ratios.
float logarithm(double figure) {
    return static_cast<float>(std::log(std::max(figure, 1e-3)));
}

float sign_in(int trial, std::size_t unknown) {
    return std::popcount(static_cast<std::size_t>(trial) & (unknown + 1)) % 2 == 0 ? 1 : -1;
}

// One figure, by the steps of the unknowns.
struct Plane {
    float middle = 0;
    std::vector<float> slopes;
    float scatter = 0;

    float at(std::span<const float> steps) const {
        return std::inner_product(slopes.begin(), slopes.end(), steps.begin(), middle);
    }
};

Plane plane_through(std::span<const float> trials, std::size_t unknowns) {
    constexpr float kLeastScatter = 0.015F;
    Plane plane{std::reduce(trials.begin(), trials.end()) / kTrials};
    // The columns that no unknown has show only the seeds' own scatter.
    for (std::size_t column = 0; column + 1 < kTrials; ++column) {
        float slope = 0;
        for (int trial = 0; trial < kTrials; ++trial)
            slope += sign_in(trial, column) * trials[trial] / kTrials;
        if (column < unknowns) plane.slopes.push_back(slope);
        if (column >= unknowns)
            plane.scatter += kTrials * square(slope) / static_cast<float>(kTrials - 1 - unknowns);
    }
    plane.scatter = std::max(std::sqrt(plane.scatter), kLeastScatter);
    return plane;
}

// By gradient descent. `room` is how many steps each unknown may go down and up, and `taken` how
// many it has gone already. A miss counts in the scatters of its figure.
std::vector<float> best_steps(std::span<const Plane> planes, std::span<const FitTarget> targets,
                              std::span<const Vec2> room, std::span<const float> taken) {
    constexpr float kScatters = 2;  // The margin that is kept from each end of a range.
    constexpr float kReluctance = 0.06F;
    constexpr int kDescents = 4000;
    float steepness = kReluctance;
    for (const Plane& plane : planes)
        steepness += std::inner_product(plane.slopes.begin(), plane.slopes.end(),
                                        plane.slopes.begin(), 0.F) /
                     square(plane.scatter);
    std::vector<float> steps(room.size());
    std::vector<float> gradient(room.size());
    for (int descent = 0; descent < kDescents; ++descent) {
        for (std::size_t i = 0; i < steps.size(); ++i)
            gradient[i] = kReluctance * (taken[i] + steps[i]);
        for (std::size_t target = 0; target < planes.size(); ++target) {
            const Plane& plane = planes[target];
            const Vec2 ends(logarithm(targets[target].range.min),
                            logarithm(targets[target].range.max));
            const float margin = std::min(kScatters * plane.scatter, (ends.y - ends.x) / 2);
            const float value = plane.at(steps);
            const float miss = value - std::min(std::max(value, ends.x + margin), ends.y - margin);
            for (std::size_t i = 0; i < steps.size(); ++i)
                gradient[i] += miss * plane.slopes[i] / square(plane.scatter);
        }
        for (std::size_t i = 0; i < steps.size(); ++i)
            steps[i] = std::clamp(steps[i] - gradient[i] / steepness, room[i].x, room[i].y);
    }
    return steps;
}

class SpeciesFitter {
public:
    SpeciesFitter(std::span<const FitTarget> targets, std::span<const Param> unknowns)
        : targets_(targets),
          unknowns_(unknowns),
          builder_({.goal = std::ranges::any_of(
                                targets,
                                [](const FitTarget& target) { return target.figure->needs_leaves; })
                                ? BuildGoal::materials
                                : BuildGoal::geometry}) {}

    Result<std::vector<float>> figures_of(Document document, int seed) {
        document.seed = seed;
        // Fusing changes no figure.
        document.wood.fused = false;
        const Result<TreePtr> tree = builder_.build(document);
        if (!tree) return tree.error();
        std::vector<float> figures;
        for (const FitTarget& target : targets_) figures.push_back(target.figure->of(**tree));
        return figures;
    }

    // Returns how far it went, in steps.
    Result<float> improve(Document& document, int round) {
        constexpr int kFirstSeed = 1000;
        constexpr float kMostSteps = 2;
        std::vector<std::vector<float>> trials(targets_.size());
        for (int trial = 0; trial < kTrials; ++trial) {
            std::vector<float> steps(unknowns_.size());
            for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = sign_in(trial, i);
            const auto figures =
                figures_of(moved(document, steps), kFirstSeed + round * kTrials + trial);
            if (!figures) return figures.error();
            for (std::size_t i = 0; i < trials.size(); ++i)
                trials[i].push_back(logarithm((*figures)[i]));
        }
        std::vector<Plane> planes;
        planes.reserve(trials.size());
        for (const std::vector<float>& own : trials)
            planes.push_back(plane_through(own, unknowns_.size()));
        std::vector<Vec2> room;
        for (const Param& unknown : unknowns_) {
            const float value = as_number(unknown.get(document));
            room.push_back(glm::clamp(
                (Vec2(unknown.range.min, unknown.range.max) - value) / step_of(unknown, value),
                -kMostSteps, kMostSteps));
        }
        const std::vector<float> steps = best_steps(planes, targets_, room, taken_);
        std::ranges::transform(taken_, steps, taken_.begin(), std::plus());
        document = moved(document, steps);
        return std::sqrt(std::inner_product(steps.begin(), steps.end(), steps.begin(), 0.F));
    }

private:
    static float step_of(const Param& unknown, float value) {
        constexpr float kOfValue = 0.16F;
        constexpr float kOfUnitSlider = 0.05F;
        const auto slider = static_cast<float>(unknown.slider.max - unknown.slider.min);
        return std::max(kOfValue * std::abs(value),
                        unknown.type == Type::integer ? 1 : kOfUnitSlider * std::min(slider, 1.F));
    }

    // Each keeps three figures, as a person would type it.
    Document moved(Document document, std::span<const float> steps) const {
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const float from = as_number(unknowns_[i].get(document));
            const float value = from + steps[i] * step_of(unknowns_[i], from);
            const float unit =
                std::pow(10.F, std::floor(std::log10(std::max(std::abs(value), 1e-3F))) - 2);
            unknowns_[i].set(document,
                             nearest_allowed(unknowns_[i], std::round(value / unit) * unit));
        }
        return document;
    }

    std::span<const FitTarget> targets_;
    std::span<const Param> unknowns_;
    std::vector<float> taken_ = std::vector<float>(unknowns_.size());
    Builder builder_;
};

}  // namespace

std::span<const Figure> all_figures() {
    static const std::vector<Figure> kFigures{
        {"even_forks", of_branching<&Branching::even_forks>, false, Range{0.1, 0.4}},
        {"forks", of_branching<&Branching::forks_a_height>, false, Range{25, 110}},
        {"inner_tips", of_branching<&Branching::inner_tips>, false, Range{0.12, 0.45}},
        {"path_fraction", of_branching<&Branching::path_fraction>, false, Range{0.62, 0.9}},
        {"height", [](const Tree& tree) { return measure(*tree.skeleton).height; }},
        {"crown_width", [](const Tree& tree) { return measure(*tree.skeleton).crown_width; }},
        {"trunk", trunk_diameter},
        {"nodes", [](const Tree& tree) { return static_cast<float>(tree.skeleton->nodes.size()); }},
        {"leaf_area", leaf_area_of, true},
        {"sky", sky_through, true}};
    return kFigures;
}

std::vector<Param> usual_unknowns(const Document& document) {
    std::vector<Param> unknowns;
    for (const char* key :
         {"growth.branching", "growth.shade", "growth.shade_tolerance", "growth.sprouts",
          "growth.forking", "growth.clearance", "weber_penn.levels.1.branches",
          "weber_penn.levels.2.branches", "weber_penn.levels.2.length", "wood.shedding"}) {
        const Param& param = param_at(key);
        if (param.belongs_to(document) && param.why_idle(document) == nullptr)
            unknowns.push_back(param);
    }
    return unknowns;
}

Result<Fit> fit_species(const Document& start, std::span<const FitTarget> targets,
                        std::span<const Param> unknowns) {
    assert(unknowns.size() <= kMostUnknowns);
    constexpr int kMostRounds = 4;
    constexpr float kSettled = 0.4F;
    constexpr int kSeedsToCheck = 5;
    SpeciesFitter fitter(targets, unknowns);
    Fit fit{start, std::vector<Range>(targets.size(), {kHuge, -kHuge})};
    for (int round = 0; round < kMostRounds && !unknowns.empty(); ++round) {
        const Result<float> gone = fitter.improve(fit.document, round);
        if (!gone) return gone.error();
        if (*gone < kSettled) break;
    }
    for (int seed = 1; seed <= kSeedsToCheck; ++seed) {
        const auto figures = fitter.figures_of(fit.document, seed);
        if (!figures) return figures.error();
        for (std::size_t i = 0; i < targets.size(); ++i)
            fit.found[i] = {std::min<double>(fit.found[i].min, (*figures)[i]),
                            std::max<double>(fit.found[i].max, (*figures)[i])};
    }
    return fit;
}

}  // namespace tw
