// Reads WebP files, through libwebp.
#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "core/files/images/decoders.h"
#include "core/files/images/orientation.h"

namespace tw {

Result<StoredImage> decode_webp(std::string_view bytes) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    int width = 0;
    int height = 0;
    WebPGetInfo(data.bytes, data.size, &width, &height);
    if (Result<> fits = check_image_size(width, height); !fits) return fits.error();
    StoredImage image{Image(width, height)};
    const std::span<Pixel> pixels = image.pixels.cells;
    if (WebPDecodeRGBAInto(data.bytes, data.size, reinterpret_cast<std::uint8_t*>(pixels.data()),
                           pixels.size_bytes(), width * static_cast<int>(sizeof(Pixel))) == nullptr)
        return fail("the image is damaged, cut short or animated");
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks(WebPDemux(&data),
                                                                      WebPDemuxDelete);
    if (WebPChunkIterator exif{}; WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &exif) != 0)
        image.orientation =
            orientation_in_exif({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size});
    return image;
}

}  // namespace tw
