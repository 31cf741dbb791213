// treewright parameters
#include "app/cli/commands.h"
#include "core/document/table/reference.h"

namespace tw::cli {

Result<> run_parameters(const Options& options, const Console& console) {
    if (options.markdown) {
        console.out << params_as_markdown();
    } else {
        console.out << (options.json ? params_as_json() : params_as_text());
    }
    return {};
}

}  // namespace tw::cli
