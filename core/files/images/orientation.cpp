#include "core/files/images/orientation.h"

#include <libexif/exif-data.h>

#include <memory>

namespace tw {

int orientation_in_jpeg(std::string_view file) {
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(file.data()),
                                static_cast<unsigned>(file.size())),
        exif_data_unref);
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

// The library wants the heading that a JPEG gives it, and some other files leave that out.
int orientation_in_exif(std::string_view chunk) {
    const std::string heading("Exif\0\0", 6);
    return orientation_in_jpeg((chunk.starts_with(heading) ? "" : heading) + std::string(chunk));
}

Image stood_upright(Image image, int orientation) {
    if (orientation < 2 || orientation > 8) return image;
    const bool sideways = orientation > 4;
    const bool mirror_x = (orientation % 4 >= 2) != sideways;
    const bool mirror_y = ((orientation - 1) % 4 >= 2) != sideways;
    Image upright(sideways ? image.height : image.width, sideways ? image.width : image.height);
    for (int y = 0; y < upright.height; ++y) {
        for (int x = 0; x < upright.width; ++x) {
            const int u = mirror_x ? upright.width - 1 - x : x;
            const int v = mirror_y ? upright.height - 1 - y : y;
            upright.at(x, y) = sideways ? image.at(v, u) : image.at(u, v);
        }
    }
    return upright;
}

}  // namespace tw
