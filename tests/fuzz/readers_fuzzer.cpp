// Feeds any bytes to the reader that the variable READER names, and checks what it accepts.
#include <map>

#include "core/generators/lsystem/turtle.h"
#include "core/io/arbaro.h"
#include "core/io/lsys.h"
#include "core/io/obj_model.h"
#include "core/io/overrides.h"
#include "core/io/preset.h"
#include "core/io/recipe.h"
#include "core/params/values.h"
#include "core/table/table.h"

namespace tw {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

// Whatever was opened can be saved and opened again.
void check_document(const Result<Document>& document) {
    require(document ? static_cast<bool>(read_preset(write_preset(*document, "/"), "/"))
                     : !document.error().message.empty());
}

void fuzz_grammar(std::string_view text) {
    Warnings ignored;
    Result<Document> document = read_lsys(text, "/", ignored);
    check_document(document);
    if (!document) return;
    // Runaway words are refused in time too, but would leave none for anything else.
    document->lsystem.iterations = std::min(document->lsystem.iterations, 2);
    Skeleton skeleton;
    Warnings advice;
    if (lsystem::generate(document->lsystem, document->seed, skeleton, advice))
        require(std::isfinite(skeleton.bounds.radius()));
}

void fuzz_leaf(std::string_view text) {
    const Result<Mesh> mesh = read_leaf_model(text);
    if (mesh) require(std::isfinite(mesh->area()));
}

void fuzz_setting(std::string_view text) {
    Document document;
    Warnings ignored;
    if (apply_overrides(document, std::array{std::string(text)}, ignored)) check_document(document);
}

template <auto Read>
void fuzz_arbaro(std::string_view text) {
    Warnings warnings;
    check_document(Read(text, warnings));
}

const std::map<std::string_view, void (*)(std::string_view)> kReaders{
    {"json", [](std::string_view text) { check_document(read_preset(text, "/")); }},
    {"glb", [](std::string_view bytes) { check_document(read_recipe(bytes, "/tree.glb")); }},
    {"png", [](std::string_view bytes) { check_document(read_recipe(bytes, "/tree.png")); }},
    {"lsys", fuzz_grammar},
    {"xml", fuzz_arbaro<read_arbaro_xml>},
    {"cfg", fuzz_arbaro<read_arbaro_cfg>},
    {"obj", fuzz_leaf},
    {"set", fuzz_setting},
};

}  // namespace
}  // namespace tw

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const char* name = std::getenv("READER");
    tw::kReaders.at(name == nullptr ? "json" : name)({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
