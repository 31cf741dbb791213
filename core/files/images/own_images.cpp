#include "core/files/images/own_images.h"

#include "core/files/images/image_file.h"

namespace tw {

std::optional<Image> own_image(const std::string& path, const GivenImages& given,
                               std::string_view key, FileReport& report, PixelMeaning meaning) {
    if (path.empty()) return std::nullopt;
    if (const auto found = given.find(path); found != given.end()) return *found->second;
    Result<Image> image = load_image(path, meaning);
    if (image) return std::move(*image);
    report.faults.push_back(fmt::format("{}: {}", key, image.error().message));
    return std::nullopt;
}

}  // namespace tw
