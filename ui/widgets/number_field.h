// A slider that can also be typed into: drag to slide, click to type.
#pragma once

#include <optional>

#include "core/base/params/spec.h"
#include "ui/state/notices.h"

namespace tw::ui {

// Only one field is dragged or typed into at a time, so one of these serves them all.
class NumberFields {
public:
    // For a number, a whole number or one axis of a vector. Returns the new value if it changed.
    std::optional<double> draw(const ParamSpec& param, double value, float width,
                               std::string_view prefix, std::vector<Notice>& notices);

private:
    std::optional<double> slide(const ParamSpec& param, double value, float width,
                                std::string_view prefix);
    std::optional<double> type(const ParamSpec& param, float width, std::vector<Notice>& notices);

    double dragged_ = 0;  // Before rounding, so that slow drags add up.
    bool has_moved_ = false;
    unsigned typing_in_ = 0;
    int typing_frames_ = 0;
    std::string typed_;
    std::string untouched_;  // What it was before any typing.
};

}  // namespace tw::ui
