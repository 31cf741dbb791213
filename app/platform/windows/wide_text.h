// Between our UTF-8 and the UTF-16 of Windows.
#pragma once

#include <filesystem>
#include <string>

namespace tw {

inline std::wstring widened(std::string_view text) {
    return std::filesystem::path(text).native();
}

inline std::string narrowed(std::wstring_view text) {
    return std::filesystem::path(text).string();
}

}  // namespace tw
