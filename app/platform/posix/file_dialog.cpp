#include "app/platform/file_dialog.h"

namespace tw {

// No one dialog is on every desktop.
FileDialog system_file_dialog() {
    return nullptr;
}

}  // namespace tw
