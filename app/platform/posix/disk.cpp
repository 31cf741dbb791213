#include "core/files/disk.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace tw {

std::error_code sync_to_disk(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return {errno, std::generic_category()};
    // Some network file systems have no such operation, and say so with EINVAL.
    const int fault = fsync(file) == 0 || errno == EINVAL ? 0 : errno;
    close(file);
    return {fault, std::generic_category()};
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

}  // namespace tw
