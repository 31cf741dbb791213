// Shows long lines of text broken to a width, while the text itself keeps them whole.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace tw::ui {

class WrappedText {
public:
    using Fits = std::function<bool(std::string_view line)>;

    WrappedText() = default;
    WrappedText(std::string_view text, const Fits& fits);

    const std::string& shown() const { return shown_; }
    // Without the breaks.
    std::string text() const;
    // For after what is shown has been typed in. The breaks that are left move with their words.
    // The cursor is at the end of the change.
    void edit(const std::string& shown, std::size_t cursor);

private:
    std::string shown_;
    std::vector<bool> is_added_;  // For each byte that is shown.
};

}  // namespace tw::ui
