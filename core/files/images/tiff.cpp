// Reads TIFF files, through libtiff.
#include <tiffio.h>

#include <cstdio>
#include <memory>

#include "core/files/images/decoders.h"

namespace tw {
namespace {

struct TiffSource {
    std::string_view bytes;
    toff_t place = 0;
    std::string fault;

    static TiffSource& of(void* handle) { return *static_cast<TiffSource*>(handle); }
    static tmsize_t read(thandle_t handle, void* out, tmsize_t size) {
        TiffSource& source = of(handle);
        if (source.place > source.bytes.size()) return 0;
        const std::size_t count = source.bytes.copy(static_cast<char*>(out), size, source.place);
        source.place += count;
        return static_cast<tmsize_t>(count);
    }
    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        TiffSource& source = of(handle);
        return source.place = offset + (from == SEEK_CUR   ? source.place
                                        : from == SEEK_END ? source.bytes.size()
                                                           : 0);
    }
    static int note_fault(TIFF* /*file*/, void* handle, const char* /*module*/, const char* format,
                          va_list arguments) {
        std::array<char, 200> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        of(handle).fault = text.data();
        return 1;
    }
};

using TiffFile = std::unique_ptr<TIFF, void (*)(TIFF*)>;

TiffFile open_tiff(TiffSource& source) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    constexpr tmsize_t kLargestStrip = tmsize_t{16} * kMostImageSide * kMostImageSide;
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kLargestStrip);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), TiffSource::note_fault, &source);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    return {TIFFClientOpenExt(
                "", "rm", &source, TiffSource::read, TiffSource::read, TiffSource::seek,
                [](thandle_t) { return 0; },
                [](thandle_t handle) -> toff_t { return TiffSource::of(handle).bytes.size(); },
                nullptr, nullptr, options.get()),
            TIFFClose};
}

template <class T>
T tiff_tag(TIFF* file, std::uint32_t tag, T otherwise) {
    TIFFGetField(file, tag, &otherwise);
    return otherwise;
}

// The library's own conversion takes only whole numbers.
bool read_float_tiff(TIFF* file, PixelMeaning meaning, Image& image) {
    const std::size_t channels = tiff_tag<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL, 1);
    std::vector<float> row(channels * image.width);
    if (std::cmp_not_equal(TIFFScanlineSize(file), row.size() * sizeof(float))) return false;
    for (int y = 0; y < image.height; ++y) {
        if (TIFFReadScanline(file, row.data(), y, 0) < 0) return false;
        for (float& value : row) value = value > 0 ? std::min(value, 1.F) : 0;
        for (int x = 0; x < image.width; ++x) {
            const float* own = &row[x * channels];
            const Vec3 light = channels < 3 ? Vec3(own[0]) : Vec3(own[0], own[1], own[2]);
            image.at(x, y) = pixel_of({light, channels == 4 ? own[3] : 1}, meaning);
        }
    }
    return true;
}

// Asking for the file's own orientation leaves the rows as they are stored.
bool read_integer_tiff(TIFF* file, int orientation, Image& image) {
    std::vector<std::uint32_t> raster(image.cells.size());
    if (TIFFReadRGBAImageOriented(file, image.width, image.height, raster.data(), orientation, 1) ==
        0)
        return false;
    std::ranges::transform(raster, image.cells.begin(), [](std::uint32_t premultiplied) {
        const std::uint32_t alpha = TIFFGetA(premultiplied);
        const auto straight = [&](std::uint32_t value) {
            return static_cast<std::uint8_t>(std::min(value * 255 / std::max(alpha, 1U), 255U));
        };
        return Pixel{{straight(TIFFGetR(premultiplied)), straight(TIFFGetG(premultiplied)),
                      straight(TIFFGetB(premultiplied))},
                     static_cast<std::uint8_t>(alpha)};
    });
    return true;
}

}  // namespace

Result<StoredImage> decode_tiff(std::string_view bytes, PixelMeaning meaning) {
    TiffSource source{bytes};
    const TiffFile file = open_tiff(source);
    if (!file) return fail("the image is damaged or cut short ({})", source.fault);
    const auto width = tiff_tag<std::uint32_t>(file.get(), TIFFTAG_IMAGEWIDTH, 0);
    const auto height = tiff_tag<std::uint32_t>(file.get(), TIFFTAG_IMAGELENGTH, 0);
    if (Result<> fits = check_image_size(width, height); !fits) return fits.error();
    StoredImage image{Image(static_cast<int>(width), static_cast<int>(height)),
                      tiff_tag<std::uint16_t>(file.get(), TIFFTAG_ORIENTATION, 1)};
    const bool is_float =
        tiff_tag<std::uint16_t>(file.get(), TIFFTAG_SAMPLEFORMAT, 0) == SAMPLEFORMAT_IEEEFP;
    if (is_float ? read_float_tiff(file.get(), meaning, image.pixels)
                 : read_integer_tiff(file.get(), image.orientation, image.pixels))
        return image;
    return fail("it is damaged, or is a rare kind of TIFF{}. Save it with 8 or 16 bits",
                source.fault.empty() ? "" : " (" + source.fault + ")");
}

}  // namespace tw
