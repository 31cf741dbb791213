#include "core/base/params/rows.h"

namespace tw {

ParamSpec completed(ParamSpec spec) {
    if (spec.type == Type::flag) spec.range = {0, 1};
    if (spec.type == Type::choice) spec.range = {0, static_cast<double>(spec.choices.size() - 1)};
    if (spec.slider.max <= spec.slider.min) spec.slider = spec.range;
    return spec;
}

ParamSpec as_variation(ParamSpec spec, Range range, Range slider, std::string_view help,
                       Traits traits) {
    spec.key += "_variation";
    if (!spec.alias.empty()) spec.alias += 'V';
    spec.label += " variation";
    spec.help = help.empty() ? "The most that chance adds or takes away." : help;
    spec.is_variation = true;
    spec.range = range;
    spec.slider = slider;
    spec.traits = traits;
    return completed(std::move(spec));
}

}  // namespace tw
