// How thick each shoot of a grown plant is, and how far it droops under what it carries.
#pragma once

#include "core/structure/growth/history.h"

namespace tw::growth {

// It refers to what it was made from.
class Timber {
public:
    static constexpr float kRigid = kHuge;  // In place of a droop.

    Timber(const Growth& growth, const Stage& stage);

    // In years' worth of radius.
    float girth_of(std::uint32_t index) const;
    // In radians, for a level shoot.
    float droop_of(std::uint32_t index, float length, float girth) const;

private:
    void fit_taper();

    const Growth& growth_;
    const Stage& stage_;
    std::vector<float> wood_;  // The shoots that each has ever borne.
    std::vector<float> load_;  // Those that it bears now.
    float stem_wood_ = 1;
    float trunk_girth_ = 1;
    float taper_ = 0;
};

}  // namespace tw::growth
