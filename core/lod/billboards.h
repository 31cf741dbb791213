// Whole trees as pictures: billboards, which are part of the asset, and imposters, made on demand.
#pragma once

#include <array>
#include <stop_token>

#include "core/tree/tree.h"

namespace tw {

// Imposters are taken from the billboards' bearings, on rings from the horizon to overhead.
inline constexpr int kImposterRings = 6;
inline constexpr float kImposterRingStep = 90.F / (kImposterRings - 1);
inline constexpr int kImposterViews = kImposterRings * Billboards::kAround;

// The share of the way between two views over which both show.
inline constexpr float kUsualBlend = 0.6F;

struct ViewShare {
    int index;
    float share;
};

// The two pictures on either side of a camera's azimuth, in degrees, and how much of each shows.
std::array<ViewShare, 2> nearest_bearings(float azimuth, float blend = kUsualBlend);
// Likewise for the rings of imposters.
std::array<ViewShare, 2> nearest_rings(float elevation, float blend = kUsualBlend);

// The full tree, with no finer tubes than its billboards can show.
std::vector<Part> subject_of(const Tree& tree);

// Without `baked` they have their quads alone. They wear `material` once it is in the tree.
struct LooseBillboards {
    Billboards billboards;
    Material material;

    Billboards add_to(Tree& tree);
};
LooseBillboards make_billboards(const Tree& tree, const std::vector<Part>& subject, bool baked,
                                const std::stop_token& stop);

// It is made for a finished tree, and so it carries its material with it.
struct Imposter {
    Part part;
    Material material;
};

// `view` is a ring times the number of bearings, plus a bearing.
Imposter make_imposter(const Tree& tree, int view, int resolution);

}  // namespace tw
