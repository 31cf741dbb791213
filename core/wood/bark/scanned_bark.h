// Sheets of bark from the artist's own images.
#pragma once

#include "core/files/assets.h"
#include "core/wood/bark/bark.h"

namespace tw {

// One tile, at the scan's own size.
BarkMaps scanned_bark(const Scan& scan, const std::optional<Image>& bump, float relief);

// Patches from random parts of the tile, so that the larger sheet has no repeats within it.
BarkMaps patchwork_of(const BarkMaps& tile, const SheetSize& size);

}  // namespace tw
