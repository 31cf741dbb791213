// What the editor remembers between runs.
#pragma once

#include "core/export/options.h"

namespace tw {

inline constexpr int kSettingsFormat = 1;

struct Settings {
    Format export_format = Format::glb;
    ExportOptions export_options;
    Path blender;  // Empty if it is to be looked for on the path.

    bool operator==(const Settings&) const = default;
};

// A missing file gives the defaults.
Result<Settings> load_settings(const Path& path);

// Keeps the keys that it does not know, and never replaces a file that it cannot read.
Result<> save_settings(const Settings& settings, const Path& path);

}  // namespace tw
