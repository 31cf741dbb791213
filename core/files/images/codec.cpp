#include "core/files/images/codec.h"

#include <stb_image.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "core/base/image/paint.h"
#include "core/files/images/decoders.h"
#include "core/files/images/orientation.h"

namespace tw {
namespace {

constexpr int kChannels = 4;

// stb fills a TGA or BMP that ends early with made-up pixels, so reads past the end are noted.
struct Source {
    std::string_view rest;
    bool overrun = false;

    static int read(void* user, char* out, int size) {
        auto& source = *static_cast<Source*>(user);
        // stb reads ahead into a buffer of this size; any other request is for what it needs.
        constexpr int kReadAhead = 128;
        const std::size_t count = source.rest.copy(out, size);
        source.overrun |=
            count == 0 || (size != kReadAhead && count < static_cast<std::size_t>(size));
        source.rest.remove_prefix(count);
        return static_cast<int>(count);
    }
    static void skip(void* user, int size) {
        auto& source = *static_cast<Source*>(user);
        source.rest.remove_prefix(std::min<std::size_t>(size, source.rest.size()));
    }
    static int at_end(void* user) { return static_cast<Source*>(user)->rest.empty() ? 1 : 0; }
};

Result<glm::ivec2> size_by_stb(std::string_view bytes) {
    glm::ivec2 size(0);
    int channels = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &size.x, &size.y, &channels) == 0)
        return fail("it is not a PNG, JPEG, TIFF, WebP, EXR, TGA or BMP image");
    // A BMP's is negative if its top row comes first.
    if (Result<> fits = check_image_size(size.x, std::abs(std::int64_t{size.y})); !fits)
        return fits.error();
    return glm::abs(size);
}

Result<StoredImage> decode_with_stb(std::string_view bytes) {
    const Result<glm::ivec2> size = size_by_stb(bytes);
    if (!size) return size.error();
    Source source{bytes};
    const stbi_io_callbacks callbacks{Source::read, Source::skip, Source::at_end};
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, kChannels),
        stbi_image_free);
    if (!pixels || source.overrun || glm::ivec2(width, height) != *size)
        return fail("the image is damaged or cut short");
    StoredImage image{Image(width, height), orientation_in_jpeg(bytes)};
    std::memcpy(static_cast<void*>(image.pixels.cells.data()), pixels.get(),
                image.pixels.cells.size() * sizeof(Pixel));
    return image;
}

bool is_exr(std::string_view bytes) {
    return bytes.starts_with("v/1\x01");
}

Result<StoredImage> decode_as_stored(std::string_view bytes, PixelMeaning meaning) {
    // stb would inflate all of a PNG's data, however far that runs past the picture.
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
    if (bytes.starts_with("II") || bytes.starts_with("MM")) return decode_tiff(bytes, meaning);
    if (bytes.starts_with("RIFF")) return decode_webp(bytes);
    if (!is_exr(bytes)) return decode_with_stb(bytes);
    const Result<Grid<Vec4>> light = decode_exr(bytes);
    if (!light) return light.error();
    return StoredImage{paint(light->width, light->height,
                             [&](int x, int y) { return pixel_of(light->at(x, y), meaning); })};
}

// Files hold the top row first.
template <class Cell>
void reverse_rows(Grid<Cell>& image) {
    for (int y = 0; y < image.height / 2; ++y) {
        Cell* row = &image.at(0, y);
        std::swap_ranges(row, row + image.width, &image.at(0, image.height - 1 - y));
    }
}

}  // namespace

Result<Image> decode_image(std::string_view bytes, PixelMeaning meaning) {
    Result<StoredImage> stored = decode_as_stored(bytes, meaning);
    if (!stored) return stored.error();
    reverse_rows(stored->pixels);
    return stood_upright(std::move(stored->pixels), stored->orientation);
}

Result<Grid<Vec3>> decode_radiance(std::string_view bytes) {
    if (is_exr(bytes)) {
        const Result<Grid<Vec4>> light = decode_exr(bytes);
        if (!light) return light.error();
        return paint(light->width, light->height,
                     [&](int x, int y) { return Vec3(light->at(x, light->height - 1 - y)); });
    }
    if (stbi_is_hdr_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                static_cast<int>(bytes.size())) == 0)
        return fail("it is not a Radiance HDR or OpenEXR image");
    if (const Result<glm::ivec2> size = size_by_stb(bytes); !size) return size.error();
    // stb takes the zeros past the end of a file for empty runs, and would read them for ever. It
    // is given runs that are too long instead, which it refuses.
    const auto read = [](void* user, char* out, int size) {
        const int count = Source::read(user, out, size);
        if (count == 0) std::fill_n(out, size, '\xFF');
        return count == 0 ? size : count;
    };
    Source source{bytes};
    const auto at_end = [](void* user) { return static_cast<Source*>(user)->overrun ? 1 : 0; };
    const stbi_io_callbacks callbacks{read, Source::skip, at_end};
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<float, void (*)(void*)> pixels(
        stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, &channels, 3),
        stbi_image_free);
    if (!pixels || source.overrun) return fail("the image is damaged or cut short");
    Grid<Vec3> image(width, height);
    std::memcpy(static_cast<void*>(image.cells.data()), pixels.get(),
                image.cells.size() * sizeof(Vec3));
    reverse_rows(image);
    return image;
}

}  // namespace tw
