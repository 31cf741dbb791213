#include "core/files/trees/preset.h"

#include "core/base/limits.h"
#include "core/base/params/table_json.h"
#include "core/document/migrations.h"
#include "core/document/table/table.h"
#include "core/files/inputs.h"
#include "core/files/trees/other_programs.h"
#include "core/files/zip.h"

namespace tw {
namespace {

bool is_newer(const Json& root) {
    return root.is_object() && root.contains("format") && root["format"].is_number() &&
           root["format"] > kPresetFormat;
}

Json preset_json(const Document& document, const Rename& rename) {
    Json root{{"format", kPresetFormat}};
    write_table(document_table(), document, rename, root);
    return root;
}

// A recipe's checksums of the files that it gives by name alone.
constexpr const char* kElsewhere = "elsewhere";

// Null if it cannot be read.
Json checksum_of_file(const Path& file) {
    const Result<std::string> bytes = read_file(file, kMostImageBytes);
    return bytes ? Json(checksum_of(*bytes)) : Json();
}

}  // namespace

std::string write_preset(const Document& document, const Path& holder) {
    return to_text(
        preset_json(document, [&](const std::string& file) { return name_in(holder, file); }));
}

std::string write_public_preset(const Document& document, const Path& holder) {
    Json sums = Json::object();
    Json root = preset_json(document, [&](const std::string& file) {
        std::string name = name_in(holder, file);
        // A name from another system may be a whole path, with backslashes.
        const bool is_outside = name.starts_with("../") || name.starts_with('/') ||
                                name.find_first_of(":\\") != std::string::npos;
        if (!is_outside) return name;
        name.erase(0, name.find_last_of("/\\") + 1);
        // No file can stand for two that share a name.
        if (const Json sum = checksum_of_file(file); !sum.is_null())
            sums[name] = sums.value(name, sum) == sum ? sum : Json(false);
        return name;
    });
    if (!sums.empty()) root[kElsewhere] = sums;
    return to_text(root);
}

Result<Document> read_preset(std::string_view text, const Path& holder) {
    Result<Json> root = parse_json(text);
    if (!root) return root.error();
    if (!root->is_object() || !root->contains("format")) {
        if (Result<> ours = check_not_foreign(".json", text); !ours) return ours.error();
        return fail("it is not a Treewright preset: it lacks \"format\": {}", kPresetFormat);
    }
    const Json sums = root->value(kElsewhere, Json::object());
    root->erase(kElsewhere);
    const Result<Migration> migration = begin_migration(*root);
    if (!migration) return migration.error();
    const auto find_file = [&](const std::string& name) {
        const Path file = file_named_in(holder, name);
        const bool is_other =
            sums.contains(name) && is_file(file) && sums[name] != checksum_of_file(file);
        return (is_other ? file.parent_path() / kElsewhere / file.filename() : file).string();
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
