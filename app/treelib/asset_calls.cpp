// The calls that read a tree's LODs, and that export it.
#include <fmt/ranges.h>

#include "app/treelib/state.h"
#include "core/base/params/values.h"
#include "core/export/export.h"

namespace tw::lib {
namespace {

void apply_export_option(std::string_view option, const Document& document, ExportChoices& chosen) {
    const std::string_view name = option.substr(0, option.find('='));
    const std::string_view value = option.substr(std::min(name.size() + 1, option.size()));
    if (name == "lod") {
        chosen.options.lod = or_refuse(parse_lod(value, document));
        return;
    }
    std::string names = "lod";
    for (const ExportRow& row : export_rows()) {
        names += fmt::format(", {}", row.key);
        if (row.key != name) continue;
        row.set(chosen, or_refuse(parse_value(row, value)));
        return;
    }
    refuse("there is no export option '{:.60}'. They are {}", name, names);
}

}  // namespace
}  // namespace tw::lib

using namespace tw;
using namespace tw::lib;

int tw_lod_count(tw_tree* tree) {
    return guarded([&] { return plant_of(tree)->assets()->geometry().lod_count(); });
}

int tw_draw_call_count(tw_tree* tree, int lod) {
    return guarded(
        [&] { return static_cast<int>(plant_of(tree)->assets()->detail(lod).parts.size()); });
}

const tw_draw_call* tw_get_draw_call(tw_tree* tree, int lod, int index) {
    return guarded([&] { return &plant_of(tree)->assets()->draw_call(lod, index); });
}

int tw_bone_count(tw_tree* tree, int lod) {
    return guarded([&] {
        const std::shared_ptr<const Rig> rig = plant_of(tree)->assets()->detail(lod).rig;
        return rig ? static_cast<int>(rig->bones.size()) : 0;
    });
}

const tw_bone* tw_get_bone(tw_tree* tree, int lod, int index) {
    return guarded([&] { return &plant_of(tree)->assets()->bone(lod, index); });
}

int tw_billboard_count(tw_tree* tree) {
    return guarded([&] {
        plant_of(tree);
        return Billboards::kAround + 1;
    });
}

const tw_draw_call* tw_get_billboard(tw_tree* tree, int index) {
    return guarded([&] { return &plant_of(tree)->assets()->billboard(index); });
}

bool tw_export(tw_tree* tree, const char* file, const char* const* options) {
    return guarded([&] {
        last_warnings().clear();
        Document document = plant_of(tree)->shown_document();
        // The weather is the scene's as it is now. Only the shadow is a tree's own.
        const Scene own = std::exchange(document.scene, global_configuration()->document.scene);
        document.scene.shadow = own.shadow;
        document.scene.cone_steepness = own.cone_steepness;
        ExportChoices chosen;
        const auto apply_all = [&] {
            for (const char* const* option = options; option != nullptr && *option != nullptr;
                 ++option)
                apply_export_option(*option, document, chosen);
        };
        apply_all();
        // The other options overrule a target's, wherever it stands among them.
        if (chosen.options.target != Target::none) chosen = choices_for(chosen.options.target);
        apply_all();
        const Exported exported =
            or_refuse(export_tree(document, required(file, "the file"), chosen.options));
        last_warnings() = fmt::format("{}", fmt::join(exported.warnings, "\n"));
    });
}
