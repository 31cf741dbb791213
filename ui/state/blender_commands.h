// What the editor has Blender do. Each asks where Blender is if it cannot be found.
#pragma once

#include "ui/services.h"
#include "ui/state/jobs.h"
#include "ui/state/live_link.h"
#include "ui/state/preferences.h"

namespace tw::ui {

struct BlenderCommands {
    void open_tree(int lod) const;
    void install_addon() const;
    void with_blender(const std::function<void(const Path&)>& then) const;

    const Services& services;
    Preferences& preferences;
    FileBrowser& browser;
    LiveLink& link;
    Jobs& jobs;
    Notices& notices;
};

}  // namespace tw::ui
