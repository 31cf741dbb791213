// Zip archives with no compression, as USDZ asks for and Blender's add-ons may be.
#pragma once

#include "core/files/file_set.h"

namespace tw {

struct ZipEntry {
    std::string name;
    std::string_view bytes;
};

// CRC-32.
std::uint32_t checksum_of(std::string_view bytes);

// Each entry starts at a multiple of 64 bytes, which USDZ needs and zip libraries do not arrange.
// The whole must stay under 4 GB.
void add_zip(FileSet& files, const Path& path, std::span<const ZipEntry> entries);

}  // namespace tw
