// Asking a person for a file.
#pragma once

#include <functional>
#include <vector>

#include "core/files/files.h"

namespace tw {

struct FileRequest {
    std::string title;
    std::vector<std::string> extensions;  // With their dots. With none, any file will do.
    Path folder;
    std::string name;
    bool writing = false;
};

// Waits for the answer, which is empty for none. It has asked before naming a file to replace.
using FileDialog = std::function<Path(const FileRequest&)>;

}  // namespace tw
