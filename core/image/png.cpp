#include "core/image/png.h"

#include <spng.h>
#include <zlib.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "core/base/limits.h"

namespace tw {
namespace {

using PngContext = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

// Encoding into memory fails only when that runs out.
void expect_encoded(int status) {
    if (status != 0 && status != SPNG_EOI)
        throw std::runtime_error(fmt::format("cannot encode a PNG: {}", spng_strerror(status)));
}

std::string encoded(const Image& image, bool has_alpha, std::string_view keyword,
                    std::string note) {
    const PngContext context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ctx* png = context.get();
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    // Searching for more than runs takes up to several times as long, to save a tenth of the size.
    spng_set_option(png, SPNG_IMG_COMPRESSION_STRATEGY, Z_RLE);
    spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    spng_ihdr header{static_cast<std::uint32_t>(image.width),
                     static_cast<std::uint32_t>(image.height), 8,
                     static_cast<std::uint8_t>(has_alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                                                         : SPNG_COLOR_TYPE_TRUECOLOR)};
    expect_encoded(spng_set_ihdr(png, &header));

    std::string blank;
    spng_text text{.type = SPNG_ITXT,
                   .length = note.size(),
                   .text = note.data(),
                   .language_tag = blank.data(),
                   .translated_keyword = blank.data()};
    keyword.copy(text.keyword, sizeof text.keyword - 1);
    if (!note.empty()) expect_encoded(spng_set_text(png, &text, 1));

    expect_encoded(spng_encode_image(png, nullptr, 0, SPNG_FMT_PNG,
                                     SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
    std::vector<Colour> colours(has_alpha ? 0 : image.width);
    for (int y = image.height; y-- > 0;) {
        const std::span<const Pixel> row(&image.at(0, y), image.width);
        std::ranges::transform(row.first(colours.size()), colours.begin(), &Pixel::colour);
        const std::span<const std::byte> bytes =
            has_alpha ? std::as_bytes(row) : std::as_bytes(std::span(colours));
        expect_encoded(spng_encode_row(png, bytes.data(), bytes.size()));
    }
    std::size_t size = 0;
    int status = 0;
    const std::unique_ptr<void, void (*)(void*)> bytes(spng_get_png_buffer(png, &size, &status),
                                                       std::free);
    expect_encoded(status);
    return {static_cast<const char*>(bytes.get()), size};
}

}  // namespace

std::string encode_png(const Image& image, std::string_view keyword, std::string note) {
    return encoded(image, true, keyword, std::move(note));
}

std::string encode_texture_png(const Image& image) {
    return encoded(image,
                   std::ranges::any_of(image.cells, [](Pixel pixel) { return pixel.alpha < 255; }),
                   {}, {});
}

bool decode_png(std::string_view bytes, Image& image) {
    constexpr std::size_t kMostNotes = std::size_t{64} << 20U;
    const PngContext context(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
    spng_ctx* png = context.get();
    // Viewers show a file with wrong checksums too.
    spng_set_crc_action(png, SPNG_CRC_USE, SPNG_CRC_USE);
    spng_set_chunk_limits(png, kMostNotes, kMostNotes);
    spng_set_png_buffer(png, bytes.data(), bytes.size());
    return spng_decode_image(png, image.cells.data(), image.cells.size() * sizeof(Pixel),
                             SPNG_FMT_RGBA8, SPNG_DECODE_TRNS) == 0;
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
