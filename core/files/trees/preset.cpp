#include "core/files/trees/preset.h"

#include "core/base/limits.h"
#include "core/base/params/table_json.h"
#include "core/document/migrations.h"
#include "core/document/table/table.h"
#include "core/files/inputs.h"
#include "core/files/trees/other_programs.h"

namespace tw {
namespace {

bool is_newer(const Json& root) {
    return root.is_object() && root.contains("format") && root["format"].is_number() &&
           root["format"] > kPresetFormat;
}

std::string preset_text(const Document& document, const Rename& rename) {
    Json root{{"format", kPresetFormat}};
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
        return fail("it is not a Treewright preset: it lacks \"format\": {}", kPresetFormat);
    }
    const Result<Migration> migration = begin_migration(*root);
    if (!migration) return migration.error();
    const auto find_file = [&](const std::string& name) {
        return file_named_in(holder, name).string();
    };
    Result<Document> document =
        TableReader(document_table(), find_file).read(*root, migration->start);
    if (document) migration->finish(*document);
    return document;
}

Result<> check_not_newer(const Path& path) {
    const Result<std::string> old = read_file(path, kMostPresetBytes);
    if (const Result<Json> root = parse_json(old ? *old : "{}"); !root || !is_newer(*root))
        return {};
    return fail("cannot write {}: it holds a preset from a newer Treewright. Choose another name",
                path.string());
}

std::string comments_in(const Path& preset) {
    const Result<std::string> text = read_file(preset, kMostPresetBytes);
    if (!text || !parse_json(*text)) return {};
    std::string comments;
    for (std::size_t at = text->find_first_of("\"/"); at < text->size();
         at = text->find_first_of("\"/", at)) {
        if ((*text)[at] == '"') {
            for (++at; at < text->size() && (*text)[at] != '"';) at += (*text)[at] == '\\' ? 2 : 1;
            ++at;
            continue;
        }
        const bool is_line = (*text)[at + 1] == '/';
        const std::size_t end =
            is_line ? text->find_first_of("\r\n", at) : text->find("*/", at + 2);
        const std::string comment =
            text->substr(at, end == std::string::npos ? end : end - at + (is_line ? 0 : 2));
        comments += comment + '\n';
        at += comment.size();
    }
    return comments;
}

Result<> save_preset(const Document& document, const Path& path) {
    if (Result<> older = check_not_newer(path); !older) return older;
    return write_file(path, comments_in(path) + write_preset(document, path), inputs_of(document));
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
