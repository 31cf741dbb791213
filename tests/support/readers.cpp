// Other people's readers of the files that we write.
#include <stdexcept>

#include "tests/support/process.h"

namespace tw::test {

std::string gltf_faults(const std::vector<Path>& files) {
    constexpr const char* kScript = R"(
        const [library, ...files] = process.argv.slice(1), fs = require('fs'), path = require('path');
        const read = async name => new Uint8Array(fs.readFileSync(name));
        (async () => {
            for (const file of files) {
                const beside = uri => read(path.join(path.dirname(file), decodeURIComponent(uri)));
                const {issues} = await require(library).validateBytes(
                    await read(file), {externalResourceFunction: beside});
                for (const {severity, code, pointer} of issues.messages)
                    if (severity < 2) console.log(file, code, pointer);
            }
        })())";
    // tests/run.sh installs it.
    std::vector<std::string> arguments{
        "node", "-e", kScript,
        source_path("build/npm/node_modules/gltf-validator").generic_string()};
    for (const Path& file : files) arguments.push_back(file.string());
    const Outcome outcome = Process(arguments).wait();
    if (outcome.status != 0) throw std::runtime_error("the validator failed: " + outcome.err);
    return outcome.out;
}

std::string blender_report(const Path& mesh) {
    // Blender takes its Python library from the first python3 on the path.
    const Outcome outcome =
        Process({"env", "PATH=/usr/bin:/bin", "blender", "--background", "--factory-startup",
                 "--python-exit-code", "1", "--python",
                 source_path("tests/support/blender_report.py").generic_string(), "--",
                 mesh.string()})
            .wait();
    if (outcome.status != 0) throw std::runtime_error("Blender failed: " + outcome.err);
    return outcome.out;
}

}  // namespace tw::test
