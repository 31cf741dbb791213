// The pictures that an artist gives a tree, as files or from a host's memory.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/files/file_report.h"
#include "core/files/images/codec.h"

namespace tw {

// Pictures in memory, which stand in for the files of those names.
using GivenImages = std::map<std::string, std::shared_ptr<const Image>>;

// None if the path is empty or cannot be read, which `report` then says of `key`.
std::optional<Image> own_image(const std::string& path, const GivenImages& given,
                               std::string_view key, FileReport& report,
                               PixelMeaning meaning = PixelMeaning::colour);

}  // namespace tw
