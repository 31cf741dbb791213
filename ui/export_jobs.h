// Runs the editor's exports in the background, and hands their files to Blender.
#pragma once

#include "ui/workbench.h"

namespace tw::ui {

// The remembered choices, whose level may be one that this tree lacks, made to fit it.
ExportOptions options_for_tree(const Workbench& bench);

// The names that the export will take, so that the browser can ask before any is replaced.
std::vector<Path> files_of_export(const Workbench& bench, const Path& path);

void accept_export(Workbench& bench, const Path& path);

// The level that is on view, as a GLB. Asks where Blender is if it cannot be found.
void send_to_blender(Workbench& bench);

}  // namespace tw::ui
