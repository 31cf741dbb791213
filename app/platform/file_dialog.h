// The system's own dialog for choosing a file.
#pragma once

#include "core/files/file_request.h"

namespace tw {

// Null where the editor's own file browser serves.
FileDialog system_file_dialog();

}  // namespace tw
