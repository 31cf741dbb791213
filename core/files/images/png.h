// Reads PNG files, with the text that they can carry, through libspng.
#pragma once

#include <string>

#include "core/base/result.h"

namespace tw {

// Empty if there is none. The file need only be whole as far as its first pixels.
Result<std::string> png_note(std::string_view bytes, std::string_view keyword);

}  // namespace tw
