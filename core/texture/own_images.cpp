#include "core/texture/own_images.h"

#include "core/io/image_file.h"

namespace tw {

std::optional<Image> own_image(const std::string& path, const GivenImages& given,
                               std::string_view key, Warnings& warnings) {
    if (path.empty()) return std::nullopt;
    if (const auto found = given.find(path); found != given.end()) return *found->second;
    Result<Image> image = load_image(path);
    if (image) return std::move(*image);
    warnings.push_back(
        fmt::format("{}: {}. Using the generated texture", key, image.error().message));
    return std::nullopt;
}

}  // namespace tw
