// Opens the editor's window and runs it until it is closed.
#pragma once

#include "core/base/result.h"
#include "ui/state/history.h"

namespace tw {

struct EditorStart {
    Origin origin;
    Document document;  // What the command line made of the origin's.
    bool show_leaves = true;
    Warnings warnings;
    std::filesystem::path link;  // The recipe that it shares with Blender, if any.
};

Result<> run_editor(const EditorStart& start);

}  // namespace tw
