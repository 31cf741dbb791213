// Reads the files that a document names. Each function keeps what `assets` has that is still right.
#pragma once

#include <map>

#include "core/document/document.h"
#include "core/files/assets.h"

namespace tw {

// Pictures in memory, which stand in for the files of those names.
using GivenImages = std::map<std::string, std::shared_ptr<const Image>>;

// The shapes and outlines. No tree can be made without them, so a fault is an error, which names
// the field, the file and the cause. A file that has changed on disk is read again.
Result<> read_surroundings(const Document& document, Assets& assets);

// These report their faults in what they read. To have a file read again, clear its asset.
void read_bark(const BarkLook& look, const GivenImages& given, Assets& assets);
void read_layers(Layers layers, const GivenImages& given, Assets& assets);
void read_sky(const std::string& file, Assets& assets);

}  // namespace tw
