// USD's text form: prims, their attributes, and long arrays.
#pragma once

#include <fmt/format.h>

#include "core/export/writers/rows.h"

namespace tw::usd {

using Item = std::function<void(std::size_t index, RowWriter& out)>;

template <int Decimals, int Length>
void tuple(RowWriter& out, glm::vec<Length, float> value) {
    for (int i = 0; i < Length; ++i) out << (i == 0 ? '(' : ',') << Fixed{value[i], Decimals};
    out << ')';
}

inline void tuple(RowWriter& out, Quat rotation) {
    tuple<5>(out, Vec4(rotation.w, rotation.x, rotation.y, rotation.z));
}

// As a string's literal.
std::string in_quotes(std::string_view text);

// A prim's name may not start with a digit.
std::string prim_name(const std::string& identifier);

class Text {
public:
    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        text_.append(depth_, '\t');
        fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
        text_ += '\n';
    }
    // Starts a prim, or anything else in braces.
    void open(std::string_view head, std::string_view metadata = {});
    void close();

    // Writes `before`, the items in brackets, and `after`.
    void array(std::string_view before, std::size_t count, const Item& item,
               std::string_view after = {});
    void extent(const Box& box);

    const std::string& text() const { return text_; }

private:
    std::string text_;
    std::size_t depth_ = 0;
};

}  // namespace tw::usd
