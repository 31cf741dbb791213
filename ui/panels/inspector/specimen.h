// A close-up of one copy of a layer, which turns while the pointer is on it.
#pragma once

#include "core/tree/tree.h"
#include "ui/services.h"
#include "ui/state/specimen_picture.h"

namespace tw::ui {

class Specimen {
public:
    explicit Specimen(const Services& services) : services_(services) {}

    // `tree` may be null, or may not have the layer yet.
    void draw(const TreePtr& tree, int layer, float side);
    // Whether it did in the latest frame. Asking clears it.
    bool take_turning() { return std::exchange(is_turning_, false); }

private:
    const Services& services_;
    std::weak_ptr<const Tree> shown_tree_;
    int shown_layer_ = kNoLayer;
    std::vector<Part> parts_;
    Picture picture_;
    float azimuth_ = kSpecimenAzimuth;
    bool is_turning_ = false;
};

}  // namespace tw::ui
