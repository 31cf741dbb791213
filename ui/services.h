// What the editor needs from the machine that it runs on.
#pragma once

#include "core/base/image/image.h"
#include "ui/widgets/file_browser.h"
#include "ui/widgets/picture.h"

namespace tw::ui {

struct Services {
    std::vector<Place> places;  // The file browser starts in the first.
    Path settings_file;
    Path cache_folder;
    Path presets_folder;
    Path recovery_folder;
    Path links_folder;
    // Null if another run of the program holds the file.
    std::function<std::shared_ptr<void>(const Path&)> try_lock;
    // Called from other threads, to ask for a frame.
    std::function<void()> wake;
    // Takes the setting, which may be empty.
    std::function<Result<Path>(const Path&)> find_blender;
    std::function<Result<>(const Path& blender, std::span<const Path> meshes)> open_in_blender;
    std::function<Result<>(const Path& blender, const Path& recipe, int lod)> link_to_blender;
    std::function<Result<>(const Path& blender)> install_addon;
    std::function<Picture(const Image&)> upload;
    FileDialog file_dialog;  // Null if the system has none to offer.
};

}  // namespace tw::ui
