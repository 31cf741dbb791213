// Values for any row of the table, for tests that go through them all.
#pragma once

#include <filesystem>
#include "core/document/table/table.h"

namespace tw::test {

// Clearly different from the document's, and within the slider's range.
inline Value another_value(const Param& param, const Document& document) {
    const Value value = effective_value(param, document);
    const auto moved = [&](double from) {
        const double step = std::max(0.3 * (param.slider.max - param.slider.min),
                                     param.type == Type::integer ? 1. : 0.);
        return from + step <= param.slider.max ? from + step : from - step;
    };
    switch (param.type) {
        case Type::flag: return !std::get<bool>(value);
        case Type::integer: return static_cast<int>(moved(std::get<int>(value)));
        case Type::number: return static_cast<float>(moved(std::get<float>(value)));
        case Type::choice:
            return (std::get<int>(value) + 1) % static_cast<int>(param.choices.size());
        case Type::vector: return std::get<Vec3>(value) + Vec3(1, 0, 1.5F);
        case Type::colour: return rgb(0xd020c0);
        case Type::list: return std::vector{5000, 700};
        case Type::curve: return Curve{{{0, 0.3F}, {0.5F, 1.7F}, {1, 0.4F}}};
        case Type::line: return Polyline{{0, 0, 1}, {0.4F, 0.2F, 1}, {0.1F, 0.6F, 0}, {0, 1, 1}};
        case Type::file:
            return std::filesystem::absolute("/trees/my files/écorce" + param.extensions[0])
                .make_preferred()
                .string();
        default: return std::get<std::string>(value) + "\n# \"é\" \\ %s";
    }
}

}  // namespace tw::test
