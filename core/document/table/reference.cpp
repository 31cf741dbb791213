#include "core/document/table/reference.h"

#include <fmt/core.h>

#include "core/base/params/json.h"
#include "core/base/params/values.h"
#include "core/document/table/table.h"

namespace tw {
namespace {

std::string default_text(const Param& param) {
    static const Document kDefaults;
    return format_value(param, param.get(kDefaults));
}

std::string default_of_item(const ListOf<Document>& list, const Param& row) {
    Document one;
    list.resize(one, 1);
    return row.has(trait::kRequired) ? "None" : format_value(row, row.get(one));
}

Json limit_as_json(const Param& param, double limit) {
    if (param.type == Type::number || param.type == Type::vector || param.type == Type::curve)
        return static_cast<float>(limit);
    const bool whole = param.type == Type::flag || param.type == Type::integer ||
                       param.type == Type::choice || param.type == Type::list;
    return whole ? Json(static_cast<int>(limit)) : Json();
}

}  // namespace

std::string params_as_text() {
    std::string text;
    for (const Param& param : all_params()) {
        text += fmt::format("{}{}{} = {}{}{}\n    {} It is {}.\n", param.key,
                            param.alias.empty() ? "" : ", ", param.alias, default_text(param),
                            param.unit == Unit::none ? "" : " ", symbol_of(param.unit), param.help,
                            allowed_values(param));
    }
    for (const ListOf<Document>& list : document_table().lists) {
        for (const Param& row : list.item_rows)
            text += fmt::format("{}.N.{} = {}\n    {} It is {}.\n", list.key, row.key,
                                default_of_item(list, row), row.help, allowed_values(row));
    }
    return text;
}

std::string params_as_json() {
    const Document defaults;
    Json rows = Json::array();
    for (const Param& param : all_params()) {
        const Value value = effective_value(param, defaults);
        Json row{
            {"key", param.key},
            {"alias", param.alias.empty() ? Json() : Json(param.alias)},
            {"type", type_name(param.type)},
            {"min", limit_as_json(param, param.range.min)},
            {"max", limit_as_json(param, param.range.max)},
            {"default",
             param.type == Type::choice ? Json(std::get<int>(value)) : to_json(param, value)},
            {"unit", symbol_of(param.unit)},
            {"help", param.help},
            {"label", param.label},
        };
        if (!param.inherits.empty()) row["inherits"] = param.inherits;
        for (const Choice& choice : param.choices) row["choices"].push_back(choice.name);
        rows.push_back(std::move(row));
    }
    return to_text(rows);
}

std::string params_as_markdown() {
    std::string text =
        "# Parameters\n\nPresets and `--set` use the key; `--set` takes the alias too. "
        "[The library](library.md#attributes) has further names for some. "
        "`treewright parameters --markdown` writes this page.\n";
    std::string group = "?";
    for (const Param& param : all_params()) {
        const std::string prefix = param.key.substr(0, param.key.rfind('.') + 1);
        if (prefix != group) {
            group = prefix;
            text += group.empty() ? "\n## General\n" : fmt::format("\n## `{}`\n", group);
            text += "\n| Key | Alias | Default | Allowed | Meaning |\n|---|---|---|---|---|\n";
        }
        text += fmt::format(
            "| `{}` | {} | {}{} | {} | {} |\n", param.key.substr(prefix.size()),
            param.alias_source == AliasSource::treelib ? "" : param.alias, default_text(param),
            param.unit == Unit::none ? "" : fmt::format(" {}", symbol_of(param.unit)),
            allowed_values(param), param.help);
    }
    for (const ListOf<Document>& list : document_table().lists) {
        text += fmt::format(
            "\n## `{0}.N.`\n\nThe fields of each entry of a preset's `{0}`, counted from 0.\n\n"
            "| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n",
            list.key);

        for (const Param& row : list.item_rows)
            text += fmt::format("| `{}` | {} | {} | {} |\n", row.key, default_of_item(list, row),
                                allowed_values(row), row.help);
    }
    return text;
}

}  // namespace tw
