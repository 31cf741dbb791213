// Finds and reads the maps of a scanned leaf or bark, which come as files named after one another.
#pragma once

#include <map>
#include <optional>

#include "core/files/assets.h"
#include "core/files/files.h"
#include "core/files/images/codec.h"

namespace tw {

// Each is empty if there is none.
struct ScanFiles {
    Path colour;
    Path opacity;
    Path normal;
    Path roughness;  // In its green, which is also where a packed map has it.
    Path height;
    bool is_gloss = false;                 // The roughness map is white where it is smooth.
    std::map<Path, std::string> embedded;  // The bytes of those that are within a mesh's file.

    std::vector<Path> on_disk() const;
    // None if `map` is empty or cannot be read, which `warnings` then says of `key`.
    std::optional<Image> read(const Path& map, PixelMeaning meaning, std::string_view key,
                              Warnings& warnings) const;
};

// From the colour map, as oak_Color.jpg leads to oak_Opacity.jpg and oak_NormalGL.png.
ScanFiles scan_files_of(const Path& colour);

// The colour map of the set that this file belongs to. Otherwise the file itself.
Path colour_of_set(const Path& file);

// `colour` has been read already. A map that cannot be read is left out, with a warning about
// `key`.
Scan complete_scan(Image colour, const ScanFiles& files, std::string_view key, Warnings& warnings);

}  // namespace tw
