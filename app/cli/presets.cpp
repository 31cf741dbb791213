// treewright presets
#include "app/cli/commands.h"
#include "app/platform/user_folders.h"
#include "core/base/params/json.h"
#include "core/document/table/table.h"
#include "core/files/trees/library.h"

namespace tw::cli {
namespace {

Json catalogue() {
    Json presets = Json::array();
    for (const auto& [id, document] : built_in_presets())
        presets.push_back(
            {{"id", id},
             {"name", document.name},
             {"species", document.species},
             {"group", param_at("group").choices[static_cast<std::size_t>(document.group)].label}});
    return {{"presets", presets},
            {"folders",
             {{"presets", presets_folder().string()},
              {"links", links_folder().string()},
              {"shapes", shapes_folder().string()}}}};
}

}  // namespace

Result<> run_presets(const Options& options, const Console& console) {
    if (options.json) {
        console.out << to_text(catalogue());
        return {};
    }
    for (const Preset& preset : built_in_presets())
        console.out << fmt::format("{:<20} {}\n", preset.id, preset.document.name);
    return {};
}

}  // namespace tw::cli
