// Finds and reads the maps of a scanned leaf or bark, which come as files named after one another.
#pragma once

#include <optional>

#include "core/image/image.h"
#include "core/io/files.h"

namespace tw {

// Each is empty if there is none.
struct ScanFiles {
    Path colour;
    Path opacity;
    Path normal;
    Path roughness;
    Path height;
};

// From the colour map, as oak_Color.jpg leads to oak_Opacity.jpg and oak_NormalGL.png.
ScanFiles scan_files_of(const Path& colour);

// The colour map of the set that this file belongs to. Otherwise the file itself.
Path colour_of_set(const Path& file);

struct Scan {
    Image colour;
    std::optional<Image>
        surface;  // Normals with green up, and roughness as alpha. Of the same size.
    bool has_roughness = false;
    std::optional<Image> height;
};

// `colour` has been read already. A map that cannot be read is left out, with a warning about
// `key`.
Scan complete_scan(Image colour, const ScanFiles& files, std::string_view key, Warnings& warnings);

}  // namespace tw
