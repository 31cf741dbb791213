// The pair of pictures in a tooltip, of a plant with that control low and high.
#pragma once

#include <map>

#include "ui/state/thumbnail.h"

namespace tw::ui {

class LowAndHigh {
public:
    // Nothing, if that parameter has no pictures. docs/make_controls.sh draws them.
    void draw(std::string_view key, float width);
    // The pair that was last drawn, until the application has loaded it.
    void ask(std::vector<ThumbnailPtr>& wanted);

private:
    std::map<std::string, ThumbnailPtr, std::less<>> pairs_;
    ThumbnailPtr waiting_;
};

}  // namespace tw::ui
