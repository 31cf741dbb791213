#include "ui/state/blender_commands.h"

namespace tw::ui {

void BlenderCommands::with_blender(const std::function<void(const Path&)>& then) const {
    if (const Result<Path> blender = services.find_blender(preferences.settings.blender)) {
        then(*blender);
        return;
    }
    const auto use = [this, then](const Path& path) {
        const Result<Path> found = services.find_blender(path);
        if (!found) {
            notices.push_back({found.error().message, Tone::error});
            return;
        }
        preferences.settings.blender = path;
        preferences.save();
        then(*found);
    };
    browser.ask({.title = "Blender was not found. Where is its program?",
                 .verb = "Use it",
                 .is_detour = true,
                 .accept = use});
}

void BlenderCommands::open_tree(int lod) const {
    if (link.is_blender_there()) {
        notices.push_back({"Blender already has this tree, and follows each change."});
        return;
    }
    with_blender([this, lod](const Path& blender) {
        const Result<Path> recipe = link.begin(services.links_folder);
        const Result<> started =
            recipe ? services.link_to_blender(blender, *recipe, lod) : recipe.error();
        notices.push_back(started ? Notice{"Blender is starting, and will follow each change."}
                                  : Notice{started.error().message, Tone::error});
    });
}

void BlenderCommands::install_addon() const {
    with_blender([this](const Path& blender) {
        jobs.start("Installing the add-on",
                   [blender, install = services.install_addon](const Progress&) -> Notices {
                       if (const Result<> installed = install(blender); !installed)
                           return {{installed.error().message, Tone::error}};
                       return {
                           {"The add-on is installed. From Blender's next start, look under Add > "
                            "Treewright."}};
                   });
    });
}

}  // namespace tw::ui
