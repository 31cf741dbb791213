// A close look at the bark, above the controls that change it.
#pragma once

#include "ui/services.h"
#include "ui/state/live_tree.h"

namespace tw::ui {

class Swatch {
public:
    Swatch(const Services& services, const LiveTree& live) : services_(services), live_(live) {}

    void draw();

private:
    const Services& services_;
    const LiveTree& live_;
    std::weak_ptr<const Texture> source_;
    Picture picture_;
};

}  // namespace tw::ui
