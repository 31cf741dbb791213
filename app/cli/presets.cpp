// treewright presets
#include "app/cli/commands.h"
#include "core/io/library.h"

namespace tw::cli {

Result<> run_presets(const Options& /*options*/, const Console& console) {
    for (const Preset& preset : built_in_presets())
        console.out << fmt::format("{:<20} {}\n", preset.id, preset.document.name);
    return {};
}

}  // namespace tw::cli
