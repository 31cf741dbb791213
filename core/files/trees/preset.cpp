#include "core/files/trees/preset.h"

#include "core/base/limits.h"
#include "core/base/params/table_json.h"
#include "core/document/migrations.h"
#include "core/document/table/table.h"
#include "core/files/inputs.h"
#include "core/files/trees/other_programs.h"

namespace tw {
namespace {

int present_format() {
    return format_after(preset_migrations());
}

// Such a tree is saved as format 1, so that the first release still opens it.
bool fits_format_1(const Document& document) {
    const Document defaults;
    const auto is_old = [](const StemEdit& edit) {
        return edit == StemEdit{edit.stem, edit.keep, edit.length, edit.bend, edit.roll};
    };
    return document.layers.empty() && document.drawn.empty() && document.shapes.empty() &&
           document.strokes.empty() && document.loops.empty() &&
           std::ranges::all_of(document.edits, is_old) && document.bark.kind < BarkKind::ridged &&
           document.leaf.shape < LeafShape::scale_spray &&
           std::ranges::none_of(
               all_params(),
               [&](const Param& param) {
                   return param.has(trait::kAfterFormat1) &&
                          param.get(document) != param.get(defaults);
               });
}

bool is_newer(const Json& root) {
    return root.is_object() && root.contains("format") && root["format"].is_number() &&
           root["format"] > present_format();
}

std::string preset_text(const Document& document, const Rename& rename) {
    Json root{{"format", fits_format_1(document) ? 1 : present_format()}};
    write_table(document_table(), document, rename, root);
    return to_text(root);
}

}  // namespace

std::string write_preset(const Document& document, const Path& holder) {
    return preset_text(document, [&](const std::string& file) { return name_in(holder, file); });
}

std::string write_public_preset(const Document& document, const Path& holder) {
    return preset_text(document, [&](const std::string& file) {
        std::string name = name_in(holder, file);
        // A name from another system may be a whole path, with backslashes.
        const bool is_outside = name.starts_with("../") || name.starts_with('/') ||
                                name.find_first_of(":\\") != std::string::npos;
        return is_outside ? name.substr(name.find_last_of("/\\") + 1) : name;
    });
}

Result<Document> read_preset(std::string_view text, const Path& holder) {
    Result<Json> root = parse_json(text);
    if (!root) return root.error();
    if (!root->is_object() || !root->contains("format")) {
        if (Result<> ours = check_not_foreign(".json", text); !ours) return ours.error();
        return fail("it is not a Treewright preset: it lacks \"format\": {}", present_format());
    }
    if (Result<> migrated = migrate(*root, preset_migrations()); !migrated) return migrated.error();
    const auto find_file = [&](const std::string& name) {
        return file_named_in(holder, name).string();
    };
    return TableReader(document_table(), find_file).read(*root);
}

Result<> save_preset(const Document& document, const Path& path) {
    if (const Result<std::string> old = read_file(path, kMostPresetBytes)) {
        if (const Result<Json> root = parse_json(*old); root && is_newer(*root)) {
            return fail(
                "cannot write {}: it holds a preset from a newer Treewright. Choose another name",
                path.string());
        }
    }
    return write_file(path, write_preset(document, path), inputs_of(document));
}

std::size_t stamp_of(const Path& preset) {
    const Result<std::string> text = read_start(preset, kMostPresetBytes);
    return text ? std::hash<std::string>()(*text) : 0;
}

Result<Document> load_preset(const Path& path) {
    const Result<std::string> text = read_file(path, kMostPresetBytes);
    if (!text) return text.error();
    Result<Document> document = read_preset(*text, path);
    if (!document) return fail("{}: {}", path.string(), document.error().message);
    return document;
}

}  // namespace tw
