#include "app/platform/file_lock.h"

#include <windows.h>

namespace tw {

// Others may read it and delete it, but not open it like this.
std::shared_ptr<void> try_lock_file(const Path& path) {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                              nullptr, OPEN_ALWAYS, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) return nullptr;
    return {file, CloseHandle};
}

}  // namespace tw
