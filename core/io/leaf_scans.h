// Finds the leaves in a scan: on a white ground, or several to a sheet.
#pragma once

#include "core/io/scans.h"

namespace tw {

// An image that has no transparency gets it from a white background, if it has one.
Image without_white_ground(Image image);

// The separate leaves of a sheet, each cropped. Any other picture comes back whole.
std::vector<Scan> leaves_of_sheet(const Scan& sheet);

}  // namespace tw
