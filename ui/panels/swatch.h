// A close look at the leaf or the bark, above the controls that change it.
#pragma once

#include "ui/workbench.h"

namespace tw::ui {

class Swatch {
public:
    // Of whichever the open page is about.
    void draw(const Workbench& bench);

private:
    std::weak_ptr<const Texture> source_;
    Picture picture_;
};

}  // namespace tw::ui
