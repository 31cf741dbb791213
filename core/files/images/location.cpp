#include "core/files/images/location.h"

#include <libexif/exif-format.h>
#include <libexif/exif-tag.h>
#include <libexif/exif-utils.h>

#include <algorithm>
#include <span>

#include "core/files/zip.h"

namespace tw {
namespace {

// EXIF is a TIFF file's directories. Blanking in place keeps every offset true.
void blank_gps_directory(std::span<char> tiff) {
    constexpr std::size_t kEntry = 12;
    const auto* const bytes = reinterpret_cast<const unsigned char*>(tiff.data());
    const ExifByteOrder order = tiff[0] == 'M' ? EXIF_BYTE_ORDER_MOTOROLA : EXIF_BYTE_ORDER_INTEL;
    const auto short_at = [&](std::size_t at) -> std::size_t {
        return at + 2 <= tiff.size() ? exif_get_short(bytes + at, order) : 0;
    };
    const auto long_at = [&](std::size_t at) -> std::size_t {
        return at + 4 <= tiff.size() ? exif_get_long(bytes + at, order) : 0;
    };
    const auto blank = [&](std::size_t at, std::size_t size) {
        if (at + size <= tiff.size()) std::ranges::fill(tiff.subspan(at, size), 0);
    };
    std::size_t gps = 0;
    for (std::size_t index = 0; index < short_at(long_at(4)); ++index) {
        const std::size_t entry = long_at(4) + 2 + index * kEntry;
        if (short_at(entry) == EXIF_TAG_GPS_INFO_IFD_POINTER) gps = long_at(entry + 8);
    }
    if (gps == 0) return;
    const std::size_t count = short_at(gps);
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t entry = gps + 2 + index * kEntry;
        const auto format = static_cast<ExifFormat>(std::min<std::size_t>(short_at(entry + 2), 15));
        const std::size_t size = exif_format_get_size(format) * long_at(entry + 4);
        if (size > 4) blank(long_at(entry + 8), size);
    }
    blank(gps, 2 + count * kEntry);
}

// A value is an attribute's or an element's, as in exif:GPSLatitude="51,30.1N".
void blank_xmp_coordinates(std::string& block) {
    for (const std::string_view name : {":GPSL", ":GpsL", ":GPSAltitude", ":GPSDestL"}) {
        for (std::size_t at = block.find(name); at != std::string::npos;
             at = block.find(name, at)) {
            at = std::min(block.find_first_of("\"'>", at), block.size() - 1) + 1;
            for (;
                 at < block.size() && std::string_view("\"'<").find(block[at]) == std::string::npos;
                 ++at)
                block[at] = block[at] >= '0' && block[at] <= '9' ? '0' : block[at];
        }
    }
}

void blank(std::string& block, std::string_view exif_mark) {
    blank_xmp_coordinates(block);
    const std::size_t mark = block.find(exif_mark);
    if (mark == std::string::npos) return;
    const std::size_t start = std::min(block.find(std::string_view("II*\0", 4), mark),
                                       block.find(std::string_view("MM\0*", 4), mark));
    constexpr std::size_t kFurthestStart = 14;  // Past a chunk's size and a JPEG's heading.
    if (start - mark <= kFurthestStart) blank_gps_directory(std::span(block).subspan(start));
}

// Each chunk ends in a checksum of its type and data.
void blank_png_chunks(std::string& file) {
    auto* const bytes = reinterpret_cast<unsigned char*>(file.data());
    for (std::size_t at = 8; at + 12 <= file.size();) {
        const std::size_t size =
            4 + std::size_t{exif_get_long(bytes + at, EXIF_BYTE_ORDER_MOTOROLA)};
        if (at + size + 8 > file.size()) return;
        const std::string_view type = std::string_view(file).substr(at + 4, 4);
        if (type == "eXIf" || type == "iTXt") {
            std::string chunk = file.substr(at + 4, size);
            blank(chunk, "eXIf");
            chunk.copy(file.data() + at + 4, size);
            exif_set_long(bytes + at + 4 + size, EXIF_BYTE_ORDER_MOTOROLA, checksum_of(chunk));
        }
        at += size + 8;
    }
}

}  // namespace

std::string without_location(std::string file) {
    if (file.starts_with("\x89PNG")) blank_png_chunks(file);
    if (file.starts_with("\xFF\xD8")) blank(file, std::string_view("Exif\0\0", 6));
    if (file.starts_with("RIFF")) blank(file, "EXIF");
    if (file.starts_with("II*") || file.starts_with(std::string_view("MM\0*", 4))) blank(file, "");
    return file;
}

}  // namespace tw
