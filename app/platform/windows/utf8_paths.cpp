// GCC 12.2 writes a path's name as UTF-8, but reads it through mbrtowc(), which Windows' C library
// cannot set to UTF-8 (GCC's bug 95048). The linker sends those calls here instead.
#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cwchar>
#include <utility>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker's name.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* letter, const char* bytes, std::size_t count,
                                      std::mbstate_t* waiting) {
    // A letter of two units gives its second for its last byte.
    if (*waiting != 0) {
        *letter = static_cast<wchar_t>(std::exchange(*waiting, 0));
        return 1;
    }
    const int length = std::min(std::max(std::countl_one(static_cast<unsigned char>(*bytes)), 1),
                                static_cast<int>(std::min<std::size_t>(count, 4)));
    std::array<wchar_t, 2> units{L'\uFFFD'};
    const int made =
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units.data(), 2);
    *letter = made == 0 ? L'\uFFFD' : units[0];
    if (made == 2) *waiting = units[1];
    return made == 0 ? 1 : length + 1 - made;
}
