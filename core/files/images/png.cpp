#include "core/files/images/png.h"

#include <spng.h>
#include <memory>

#include "core/base/limits.h"
#include "core/files/images/decoders.h"
#include "core/files/images/orientation.h"

namespace tw {
namespace {

using PngContext = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

}  // namespace

Result<StoredImage> decode_png(std::string_view bytes) {
    constexpr std::size_t kMostNotes = std::size_t{64} << 20U;
    const PngContext context(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
    spng_ctx* png = context.get();
    // Viewers show a file with wrong checksums too.
    spng_set_crc_action(png, SPNG_CRC_USE, SPNG_CRC_USE);
    spng_set_chunk_limits(png, kMostNotes, kMostNotes);
    spng_set_png_buffer(png, bytes.data(), bytes.size());
    spng_ihdr header{};
    spng_get_ihdr(png, &header);
    if (Result<> fits = check_image_size(header.width, header.height); !fits) return fits.error();
    StoredImage image{Image(static_cast<int>(header.width), static_cast<int>(header.height))};
    const std::span<Pixel> pixels = image.pixels.cells;
    if (spng_decode_image(png, pixels.data(), pixels.size_bytes(), SPNG_FMT_RGBA8,
                          SPNG_DECODE_TRNS) != 0)
        return fail("the image is damaged or cut short");
    spng_decode_chunks(png);  // Some programs write the orientation after the pixels.
    if (spng_exif exif{}; spng_get_exif(png, &exif) == 0)
        image.orientation = orientation_in_exif({exif.data, exif.length});
    return image;
}

Result<std::string> png_note(std::string_view bytes, std::string_view keyword) {
    const PngContext context(spng_ctx_new(0), spng_ctx_free);
    spng_ctx* png = context.get();
    spng_set_chunk_limits(png, kMostPresetBytes, 2 * kMostPresetBytes);
    spng_set_png_buffer(png, bytes.data(), bytes.size());
    std::uint32_t count = 0;
    const int status = spng_get_text(png, nullptr, &count);
    if (status == SPNG_ECHUNKAVAIL) return std::string();
    if (status != 0) return fail("it is not a whole PNG: {}", spng_strerror(status));
    std::vector<spng_text> texts(count);
    spng_get_text(png, texts.data(), &count);
    for (const spng_text& text : texts) {
        if (text.keyword == keyword && text.text != nullptr) return std::string(text.text);
    }
    return std::string();
}

}  // namespace tw
