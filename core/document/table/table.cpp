#include "core/document/table/table.h"

#include <map>

#include "core/document/generators/registry.h"
#include "core/document/table/groups.h"

namespace tw {
namespace {

const std::map<std::string_view, const Param*>& params_by_name() {
    static const auto index = [] {
        std::map<std::string_view, const Param*> names;
        for (const Param& param : all_params()) {
            names[param.key] = &param;
            if (!param.alias.empty()) names[param.alias] = &param;
        }
        return names;
    }();
    return index;
}

}  // namespace

const TableOf<Document>& document_table() {
    static const TableOf<Document> whole = [] {
        TableOf<Document> table;
        add_document_rows(table.rows);
        for (int index = 0; const GeneratorDescriptor& generator : all_generators()) {
            const std::size_t first = table.rows.size();
            generator.add_rows(table.rows);
            constexpr int kGeneratorsOfFormat1 = 3;
            for (Param& row : std::span(table.rows).subspan(first)) {
                row.generator = static_cast<Generator>(index);
                if (index >= kGeneratorsOfFormat1) row.traits |= trait::kAfterFormat1;
            }
            ++index;
        }
        add_direction_rows(table.rows);
        add_wood_rows(table.rows);
        add_bark_rows(table.rows);
        add_leaf_rows(table.rows);
        add_style_rows(table.rows);
        add_lod_rows(table.rows);
        add_scene_rows(table.rows);
        add_layer_list(table);
        add_edit_list(table);
        add_direction_lists(table);
        return table;
    }();
    return whole;
}

std::span<const Param> all_params() {
    return document_table().rows;
}

const ParamSpec& item_row_at(std::string_view list, std::string_view key) {
    const Table& rows =
        std::ranges::find(document_table().lists, list, &ListOf<Document>::key)->item_rows;
    return rows.at(std::ranges::find(rows, key, &Param::key) - rows.begin());
}

Param row_of_item(std::string_view list, std::size_t item, std::string_view key) {
    const auto& own = *std::ranges::find(document_table().lists, list, &ListOf<Document>::key);
    return own.row_at(own.item_rows.at(std::ranges::find(own.item_rows, key, &Param::key) -
                                       own.item_rows.begin()),
                      item);
}

void warn_if_unread(const ParamSpec& param, const Document& document, Warnings& warnings) {
    if (!param.generator || *param.generator == document.generator) return;
    add_new(warnings,
            {fmt::format(
                "{}{} has no effect: it belongs to the {} generator, and this tree uses {}",
                param.key, param.alias.empty() ? "" : " (" + param.alias + ")",
                descriptor_of(*param.generator).name, descriptor_of(document.generator).name)});
}

void adopt_chosen_files(std::span<const Param> chosen, Document& document) {
    const auto has = [&](Traits trait) {
        return std::ranges::any_of(chosen, [&](const Param& param) { return param.has(trait); });
    };
    if (has(trait::kOwnBark) && !has(trait::kBarkSet))
        document.bark.whole_set = !document.bark.image.empty();
    if (has(trait::kOwnLeaf) && !has(trait::kLeafWidth))
        document.leaf.fit = !document.leaf.image.empty() || !document.leaf.mesh.empty();
}

const Param& param_at(std::string_view key) {
    return *params_by_name().at(key);
}

Value effective_value(const Param& param, const Document& document) {
    if (param.is_implied != nullptr && param.is_implied(document)) return true;
    const Value own = param.get(document);
    return std::holds_alternative<Inherit>(own) ? param_at(param.inherits).get(document) : own;
}

Stages changed_stages(const Document& before, const Document& after) {
    return document_table().changed_stages(before, after);
}

}  // namespace tw
