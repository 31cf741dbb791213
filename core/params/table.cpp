#include "core/params/table.h"

#include <map>

#include "core/base/text.h"
#include "core/params/rows.h"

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

std::span<const Param> all_params() {
    static const Table table = [] {
        Table rows;
        add_document_rows(rows);
        add_weber_penn_rows(rows);
        add_growth_rows(rows);
        add_lsystem_rows(rows);
        add_look_rows(rows);
        add_lod_rows(rows);
        add_scene_rows(rows);
        return rows;
    }();
    return table;
}

Result<const Param*> find_param(std::string_view name) {
    const auto& index = params_by_name();
    if (const auto found = index.find(name); found != index.end()) return found->second;
    std::vector<std::string_view> names;
    names.reserve(index.size());
    for (const auto& entry : index) names.push_back(entry.first);
    return fail(
        "there is no parameter '{:.100}'. The nearest is '{}'; `treewright parameters` lists them "
        "all",
        name, nearest_word(name, names));
}

const Param& param_at(std::string_view key) {
    return *params_by_name().at(key);
}

Value effective_value(const Param& param, const Document& document) {
    const Value own = param.get(document);
    return std::holds_alternative<Inherit>(own) ? param_at(param.inherits).get(document) : own;
}

Stages changed_stages(const Document& before, const Document& after) {
    Stages stages = before.edits == after.edits ? 0 : stage::kSkeleton;
    for (const Param& param : all_params()) {
        if (param.get(before) != param.get(after)) stages |= param.stages;
    }
    return stages;
}

}  // namespace tw
