#include "core/files/images/png_writer.h"

#include <isa-l/crc.h>

#include <array>
#include <cstring>
#include <span>

#include "core/files/deflater.h"

namespace tw {
namespace {

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
            static_cast<char>(number >> 8U), static_cast<char>(number)};
}

void add_chunk(std::string& png, std::string_view type, std::string_view data) {
    png += big_endian(data.size());
    const std::size_t start = png.size();
    png.append(type).append(data);
    png += big_endian(crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(&png[start]),
                                      png.size() - start));
}

// PNG's "Up" filter: each byte less the one above it. `out` has room for four channels.
void write_filtered(std::span<const Pixel> row, std::span<const Pixel> above, std::size_t channels,
                    std::uint8_t* out) {
    constexpr std::uint8_t kUpFilter = 2;
    *out++ = kUpFilter;
    const auto* own = reinterpret_cast<const std::uint8_t*>(row.data());
    const auto* other = reinterpret_cast<const std::uint8_t*>(above.data());
    for (std::size_t i = 0; i < row.size_bytes(); ++i) out[i] = own[i] - other[i];
    for (std::size_t x = 1; channels == 3 && x < row.size(); ++x)
        std::memmove(out + 3 * x, out + 4 * x, 4);
}

std::string encoded(const Image& image, bool has_alpha, std::string_view keyword,
                    std::string_view note) {
    using namespace std::string_literals;
    std::string png = "\x89PNG\r\n\x1a\n";
    // Eight bits a channel, in colour, and not interlaced.
    add_chunk(png, "IHDR",
              big_endian(image.width) + big_endian(image.height) +
                  (has_alpha ? "\x08\x06\0\0\0"s : "\x08\x02\0\0\0"s));
    // Not compressed, and in no language.
    if (!note.empty()) add_chunk(png, "iTXt", std::string(keyword).append(5, '\0').append(note));

    constexpr int kRowsAtOnce = 32;
    const auto width = static_cast<std::size_t>(image.width);
    const std::size_t channels = has_alpha ? 4 : 3;
    const std::size_t stride = 1 + channels * width;
    std::vector<std::uint8_t> rows(kRowsAtOnce * stride + width);
    const std::vector<Pixel> blank(width);
    std::span<const Pixel> above = blank;
    Deflater deflater;
    std::string packed;
    for (int y = image.height; y > 0;) {
        std::size_t size = 0;
        for (int row = 0; row < kRowsAtOnce && y > 0; ++row, size += stride) {
            const std::span<const Pixel> own(&image.at(0, --y), width);
            write_filtered(own, above, channels, &rows[size]);
            above = own;
        }
        deflater.add(std::as_bytes(std::span(rows).first(size)), y == 0, packed);
        if (!packed.empty()) add_chunk(png, "IDAT", packed);
        packed.clear();
    }
    add_chunk(png, "IEND", {});
    return png;
}

}  // namespace

std::string encode_png(const Image& image, std::string_view keyword, std::string_view note) {
    return encoded(image, true, keyword, note);
}

std::string encode_opaque_png(const Image& image) {
    return encoded(image, false, {}, {});
}

std::string encode_texture_png(const Image& image) {
    return std::ranges::all_of(image.cells, [](Pixel pixel) { return pixel.alpha == 255; })
               ? encode_opaque_png(image)
               : encode_png(image);
}

}  // namespace tw
