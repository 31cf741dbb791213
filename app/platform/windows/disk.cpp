#include "core/files/disk.h"

#include <windows.h>

namespace tw {
namespace {

std::error_code last_fault() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

}  // namespace

std::error_code sync_to_disk(const std::filesystem::path& path) {
    // A folder cannot be flushed, and replace_file() has written its names through.
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) return {};
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                              nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) return last_fault();
    const std::error_code fault = FlushFileBuffers(file) != 0 ? std::error_code() : last_fault();
    CloseHandle(file);
    return fault;
}

// A file cannot be replaced while it is open, as it briefly is in a virus scanner, or in Blender.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    constexpr DWORD kLongestPauseMs = 512;
    for (DWORD pause = 1;; pause *= 2) {
        if (MoveFileExW(from.c_str(), to.c_str(),
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
            return {};
        const std::error_code fault = last_fault();
        const bool is_in_use =
            fault.value() == ERROR_SHARING_VIOLATION || fault.value() == ERROR_ACCESS_DENIED;
        if (!is_in_use || pause > kLongestPauseMs) return fault;
        Sleep(pause);
    }
}

}  // namespace tw
