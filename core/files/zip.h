// Zip archives, through minizip.
#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "core/base/result.h"

namespace tw {

struct ZipEntry {
    std::string name;
    std::string_view bytes;
};

// CRC-32.
std::uint32_t checksum_of(std::string_view bytes);

// USDZ needs each entry uncompressed, at a multiple of 64 bytes.
enum class Packing { compressed, aligned };

// The same entries give the same bytes.
Result<std::string> zip_of(std::span<const ZipEntry> entries, Packing packing);

// The size of each file in a zip, by its name.
using ZipListing = std::map<std::string, std::uint64_t>;
Result<ZipListing> list_zip(const std::filesystem::path& zip);
// The first bytes of one.
Result<std::string> read_in_zip(const std::filesystem::path& zip, const std::string& name,
                                std::size_t most_bytes);

}  // namespace tw
