#include "core/settings/settings.h"

#include "core/base/limits.h"
#include "core/base/params/json.h"
#include "core/base/params/rows.h"
#include "core/base/params/values.h"
#include "core/files/file_set.h"

namespace tw {
namespace {

Result<Json> settings_json(const Path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) return Json{{"format", kSettingsFormat}};
    const Result<std::string> text = read_file(path, kMostPresetBytes);
    if (!text) return text.error();
    Result<Json> root = parse_json(*text);
    if (!root) return fail("{}: {}", path.string(), root.error().message);
    if (!root->is_object() || root->value("format", Json(kSettingsFormat)) != kSettingsFormat ||
        !root->value("export", Json::object()).is_object())
        return fail("{}: it does not hold settings of format {}", path.string(), kSettingsFormat);
    return root;
}

std::optional<std::string> text_at(const Json& group, const std::string& key) {
    if (!group.contains(key)) return std::nullopt;
    return group[key].is_string() ? group[key].get<std::string>() : group[key].dump();
}

const RowsOf<Settings>& layout_rows() {
    constexpr int kMostSide = 32767;
    static const RowsOf<Settings> all = [] {
        RowsOf<Settings> rows;
        add_rows(
            rows, Group<Settings, Settings>{"", kItself},
            {
                {.key = "window_width", .field = &Settings::window_width, .range = {1, kMostSide}},
                {.key = "window_height",
                 .field = &Settings::window_height,
                 .range = {1, kMostSide}},
                {.key = "zoom", .field = &Settings::zoom, .range = {0, 400}},
                {.key = "panel_width", .field = &Settings::panel_width, .range = {0, kMostSide}},
            });
        return rows;
    }();
    return all;
}

Result<Settings> read_settings(const Json& root) {
    Settings settings{.blender = file_named_in({}, text_at(root, "blender").value_or("")),
                      .page = text_at(root, "page").value_or("")};
    for (const ParamOf<Settings>& row : layout_rows()) {
        if (!root.contains(row.key)) continue;
        const Result<Value> value = from_json(row, root[row.key]);
        if (!value) return value.error();
        row.set(settings, *value);
    }
    for (const Json& path : root.value("recent", Json::array())) {
        if (path.is_string()) settings.recent.push_back(file_named_in({}, path.get<std::string>()));
    }
    const Json group = root.value("export", Json::object());
    if (const auto extension = text_at(group, "format")) {
        const Result<Format> format = format_of("tree" + *extension);
        if (!format) return fail("export.format cannot be '{:.60}': try .glb", *extension);
        settings.export_choices.format = *format;
    }
    if (const auto lod = text_at(group, "lod"); lod == "all") {
        settings.export_choices.options.lod.reset();
    } else if (lod) {
        const Result<Value> value = parse_value(
            {.key = "export.lod", .type = Type::integer, .range = {0, kMostListItems + 1}}, *lod);
        if (!value) return value.error();
        settings.export_choices.options.lod = std::get<int>(*value);
    }
    for (const ExportRow& row : export_rows()) {
        const std::optional<std::string> text = text_at(group, row.key);
        if (!text) continue;
        const Result<Value> value =
            parse_value(row.named(fmt::format("export.{}", row.key)), *text);
        if (!value) return value.error();
        row.set(settings.export_choices, *value);
    }
    return settings;
}

}  // namespace

void Settings::add_recent(const Path& path) {
    constexpr std::size_t kMostRecent = 10;
    std::erase(recent, path);
    recent.insert(recent.begin(), path);
    recent.resize(std::min(recent.size(), kMostRecent));
}

Result<Settings> load_settings(const Path& path) {
    const Result<Json> root = settings_json(path);
    if (!root) return root.error();
    Result<Settings> settings = read_settings(*root);
    if (!settings) return fail("{}: {}", path.string(), settings.error().message);
    return settings;
}

void set_aside_damaged_settings(const Path& path, Warnings& warnings) {
    const Result<Settings> settings = load_settings(path);
    if (settings) return;
    const Result<std::string> text = read_start(path, kMostPresetBytes);
    if (!text) return;  // It may be sound, and only locked.
    if (const Result<Json> root = parse_json(*text); root && root->is_object()) {
        if (const Json format = root->value("format", Json());
            format.is_number() && format > kSettingsFormat)
            return;
    }
    const Path file = link_target(path);
    std::error_code error;
    Path aside = with_suffix(file, "-damaged");
    for (int number = 2; std::filesystem::exists(aside, error); ++number)
        aside = with_suffix(file, fmt::format("-damaged-{}", number));
    std::filesystem::rename(file, aside, error);
    if (!error)
        warnings.push_back(fmt::format("{}. It is set aside as {}", settings.error().message,
                                       aside.filename().string()));
}

Result<> save_settings(const Settings& settings, const Path& path) {
    Result<Json> root = settings_json(path);
    if (!root) return root.error();
    if (const Result<Settings> old = read_settings(*root); !old)
        return fail("{}: {}", path.string(), old.error().message);
    (*root)["blender"] = name_in({}, settings.blender);
    (*root)["page"] = settings.page;
    for (const ParamOf<Settings>& row : layout_rows())
        (*root)[row.key] = to_json(row, row.get(settings));
    Json& recent = (*root)["recent"] = Json::array();
    for (const Path& file : settings.recent) recent.push_back(name_in({}, file));
    Json& group = (*root)["export"];
    const ExportOptions& options = settings.export_choices.options;
    group["format"] = info_of(settings.export_choices.format).extension;
    group["lod"] = options.lod ? Json(*options.lod) : Json("all");
    for (const ExportRow& row : export_rows())
        group[row.key] = to_json(row, row.get(settings.export_choices));
    if (Result<> made = make_private_folder(path.parent_path()); !made) return made;
    return write_file(path, to_text(*root));
}

}  // namespace tw
