// Marks a file as in use for as long as this program wants it, or lives.
#pragma once

#include <memory>

#include "core/files/files.h"

namespace tw {

// Makes the file if need be. Null if someone else holds it, or it cannot be made.
std::shared_ptr<void> try_lock_file(const Path& path);

}  // namespace tw
