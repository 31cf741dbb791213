#include "core/explore/essentials.h"

#include "core/params/table.h"
#include "core/params/values.h"

namespace tw {

const char* Essential::why_idle(const Document& document) const {
    // A growth setting is idle only if the levels override it, and this drives those too.
    return generator == Generator::growth ? nullptr : param_at(lead).why_idle(document);
}

float Essential::percent_in(const Document& document) const {
    return static_cast<float>(100 * (as_number(param_at(lead).get(document)) - span.min) /
                              (span.max - span.min));
}

Document Essential::at_percent(const Document& start, float percent) const {
    Document document = start;
    const Param& leader = param_at(lead);
    const float before = as_number(leader.get(document));
    leader.set(document, nearest_allowed(
                             leader, static_cast<float>(mix(span.min, span.max, percent / 100.0))));
    const float after = as_number(leader.get(document));
    for (const Follower& follower : followers) {
        const Param& param = param_at(follower.key);
        const Value own = param.get(document);
        float value =
            as_number(own) * (before * after > 0 ? std::pow(after / before, follower.power) : 1) +
            follower.shift * (after - before);
        // Below 0 a gnarl is a helix, and a Curve back of 0 means that there is none.
        if (param.key.ends_with("curve_variation"))
            value = as_number(own) < 0 ? as_number(own) : std::max(value, 0.F);
        if (param.key.ends_with("curve_back") && as_number(own) == 0) continue;
        param.set(document, nearest_allowed(param, value));
    }
    // A level that overrides one of them moves with it.
    for (const Param& param : all_params()) {
        if (param.inherits.empty() || std::holds_alternative<Inherit>(param.get(document)))
            continue;
        const float from = as_number(param_at(param.inherits).get(start));
        const float to = as_number(param_at(param.inherits).get(document));
        const float own = as_number(param.get(document));
        if (from != to)
            param.set(document,
                      nearest_allowed(param, from > 0 && to >= 0 && own > 0 ? own * to / from
                                                                            : own + to - from));
    }
    return document;
}

std::span<const Essential> essentials() {
    using enum Generator;
    constexpr std::string_view kWidth = "How far the branches reach.";
    constexpr std::string_view kDensity = "How many branches and twigs fill the crown.";
    constexpr std::string_view kGnarl = "How crooked the stems are.";
    constexpr std::string_view kDroop = "From reaching for the sky to weeping.";
    constexpr std::string_view kThickness = "The trunk's girth. Branches follow it.";
    // clang-format off
    static const std::vector<Essential> all{
        {weber_penn, "Crown width", kWidth, "weber_penn.levels.1.length", {0.02, 1.2},
         {{"weber_penn.levels.1.length_variation", 1}, {"weber_penn.prune_width", 1}, {"weber_penn.levels.0.split_angle", 0.7F}}},
        {weber_penn, "Bare trunk", "How much of the trunk is below the first branch.", "weber_penn.base_size", {0, 0.99}},
        {weber_penn, "Density", kDensity, "weber_penn.levels.1.branches", {1, 161}, {{"weber_penn.levels.2.branches", 0.3F}}},
        {weber_penn, "Gnarl", kGnarl, "weber_penn.levels.1.curve_variation", {0, 400},
         {{"weber_penn.levels.0.curve_variation", 0, 0.4F}, {"weber_penn.levels.2.curve_variation", 0, 0.7F}}},
        {weber_penn, "Droop", kDroop, "weber_penn.levels.1.curve", {-100, 150},
         {{"weber_penn.levels.1.curve_back", 0, 0.8F}, {"weber_penn.attraction_up", 0, -0.025F}}},
        {weber_penn, "Thickness", kThickness, "weber_penn.ratio", {0.002, 0.082}},

        {growth, "Crown width", kWidth, "growth.fleeting_orientation", {-0.3, 1.7}, {{"growth.ideal_child_deviation", 0, 0.3F}}},
        {growth, "Leader", "From a spreading crown, like an oak's, to a spire, like a fir's.", "growth.apical_control", {0, 1}},
        {growth, "Density", kDensity, "growth.branching", {0.1, 1}, {{"growth.shade", -0.5F}}},
        {growth, "Gnarl", kGnarl, "growth.variance", {0, 1}},
        {growth, "Droop", kDroop, "growth.sag", {0, 4}, {{"growth.vertical_orientation", 0, -0.15F}}},
        {growth, "Thickness", kThickness, "growth.generation_radius", {0.002, 0.032}},

        {lsystem, "Spread", "How wide the branches open.", "lsystem.angle", {0, 90}},
        {lsystem, "Thickness", kThickness, "lsystem.thickness", {0.002, 0.062}},
        {lsystem, "Leaf size", "Larger leaves fill the crown.", "lsystem.leaf_size", {0.02, 2}},
        {lsystem, "Bend", "How far every stem leans towards the grammar's tropism.", "lsystem.elasticity", {-0.4, 0.4}},
    };
    // clang-format on
    return all;
}

std::vector<std::string_view> size_keys(Generator generator) {
    switch (generator) {
        case Generator::growth: return {"growth.scale"};
        case Generator::lsystem: return {"lsystem.scale"};
        case Generator::weber_penn: break;
    }
    return {"weber_penn.scale", "weber_penn.scale_variation"};
}

Document resized(Document document, float factor) {
    for (const std::string_view key : size_keys(document.generator)) {
        const Param& param = param_at(key);
        param.set(document, nearest_allowed(param, as_number(param.get(document)) * factor));
    }
    return document;
}

}  // namespace tw
