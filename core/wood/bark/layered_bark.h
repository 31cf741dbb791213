// Barks that are built up and shed in layers.
#pragma once

#include "core/wood/bark/bark_patch.h"

namespace tw {

extern const Pattern kRidgedBark;
extern const Pattern kScalyBark;
extern const Pattern kFlakingBark;
extern const Pattern kPeelingBark;
extern const Pattern kMottledBark;
extern const Pattern kShaggyBark;
extern const Pattern kBootedBark;
extern const Pattern kSpinySkin;

}  // namespace tw
