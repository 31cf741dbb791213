#include "app/platform/file_lock.h"

#include <sys/file.h>

#include <cstdio>

namespace tw {

std::shared_ptr<void> try_lock_file(const Path& path) {
    // The e keeps programs that we start from inheriting the lock.
    std::FILE* file = std::fopen(path.c_str(), "ae");
    if (file == nullptr) return nullptr;
    std::shared_ptr<std::FILE> held(file, [](std::FILE* open) { std::fclose(open); });
    if (flock(fileno(file), LOCK_EX | LOCK_NB) != 0) held.reset();
    return held;
}

}  // namespace tw
