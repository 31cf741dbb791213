#include "core/image/codec.h"

#include <stb_image.h>
#include <stb_image_resize.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "core/base/limits.h"
#include "core/image/orientation.h"
#include "core/image/png.h"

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

bool decode_with_stb(std::string_view bytes, Image& image) {
    Source source{bytes};
    const stbi_io_callbacks callbacks{Source::read, Source::skip, Source::at_end};
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, kChannels),
        stbi_image_free);
    if (!pixels || source.overrun || width != image.width || height != image.height) return false;
    std::memcpy(static_cast<void*>(image.cells.data()), pixels.get(),
                image.cells.size() * sizeof(Pixel));
    return true;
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

Result<Image> decode_image(std::string_view bytes) {
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &width, &height, &channels) == 0) {
        return fail("it is not a PNG, JPEG, TGA or BMP image");
    }
    // A BMP's is negative if its top row comes first.
    const std::int64_t rows = std::abs(std::int64_t{height});
    if (width < 0 || std::max<std::int64_t>(width, rows) > kMostImageSide) {
        return fail("at {}x{} pixels it is past the limit of {} a side", width, rows,
                    kMostImageSide);
    }
    Image image(width, static_cast<int>(rows));
    // stb would inflate all of a PNG's data, however far that runs past the picture.
    const auto decode = bytes.starts_with("\x89PNG") ? decode_png : decode_with_stb;
    if (image.cells.empty() || !decode(bytes, image))
        return fail("the image is damaged or cut short");
    reverse_rows(image);
    return stood_upright(std::move(image), bytes);
}

Result<Grid<Vec3>> decode_radiance(std::string_view bytes) {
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

Image resized(const Image& image, int width, int height) {
    Image out(width, height);
    stbir_resize_uint8_srgb(reinterpret_cast<const unsigned char*>(image.cells.data()), image.width,
                            image.height, 0, reinterpret_cast<unsigned char*>(out.cells.data()),
                            width, height, 0, kChannels, 3, 0);
    return out;
}

}  // namespace tw
