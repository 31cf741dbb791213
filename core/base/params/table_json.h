// A struct as JSON, by its table: keys nest at each dot, and a list is an array.
#pragma once

#include <set>

#include "core/base/params/json.h"
#include "core/base/params/table_of.h"

namespace tw {

// Turns a file's name in memory into the one in the JSON, or back. It never gets an empty one.
using Rename = std::function<std::string(const std::string& name)>;

inline Value renamed(const ParamSpec& spec, Value value, const Rename& rename) {
    if (spec.type != Type::file || std::get<std::string>(value).empty()) return value;
    return rename(std::get<std::string>(value));
}

// Adds to `json`.
template <class Root>
void write_table(const TableOf<Root>& table, const Root& root, const Rename& rename, Json& json) {
    const auto at = [](Json& group, std::string key) -> Json& {
        std::ranges::replace(key, '.', '/');
        return group[Json::json_pointer('/' + key)];
    };
    for (const ParamOf<Root>& row : table.rows) {
        if (!row.has(trait::kIsView))
            at(json, row.key) = to_json(row, renamed(row, row.get(root), rename));
    }
    for (const ListOf<Root>& list : table.lists) {
        Json& items = at(json, list.key) = Json::array();
        Root blank;
        list.resize(blank, 0);
        list.resize(blank, 1);
        for (int item = 0; item < static_cast<int>(list.size(root)); ++item) {
            items.push_back(Json::object());
            for (const ParamOf<Root>& row : list.item_rows) {
                const bool is_of_interest =
                    !list.is_sparse && (row.idle == nullptr || row.idle(root, item) == nullptr);
                if (!is_of_interest && !row.has(trait::kRequired) &&
                    row.read(root, item) == row.read(blank, 0))
                    continue;
                at(items.back(), row.key) =
                    to_json(row, renamed(row, row.read(root, item), rename));
            }
        }
    }
}

template <class Root>
class TableReader {
public:
    TableReader(const TableOf<Root>& table, Rename rename)
        : table_(table), rename_(std::move(rename)) {}

    // A value that is left out stays as it is in `start`.
    Result<Root> read(const Json& json, Root start = {}) {
        root_ = std::move(start);
        // The lists come first, as other keys may reach their items.
        Json lists = Json::object();
        Json others = json;
        for (const ListOf<Root>& list : table_.lists) {
            if (!others.contains(list.key)) continue;
            lists[list.key] = std::move(others[list.key]);
            others.erase(list.key);
        }
        for (const Json* part : {&lists, &others}) {
            if (Result<> done = read_group(*part, "", table_.rows); !done) return done.error();
        }
        if (Result<> sound = table_.check(root_); !sound) return sound.error();
        return root_;
    }

private:
    // The keys of `rows` start after the first `item_start` letters of a path.
    Result<> read_group(const Json& group, const std::string& prefix, const RowsOf<Root>& rows,
                        std::size_t item_start = 0) {
        if (!group.is_structured())
            return fail("{} must be a group of values, not {:.60}",
                        prefix.substr(0, prefix.size() - 1), group.dump());
        for (const auto& entry : group.items()) {
            const std::string key = prefix + entry.key();
            const std::string inner = key.substr(item_start) + '.';
            const auto list = std::ranges::find(table_.lists, key, &ListOf<Root>::key);
            const bool is_group = std::ranges::any_of(
                rows, [&](const ParamSpec& row) { return row.key.starts_with(inner); });
            Result<> done = list != table_.lists.end() ? read_list(*list, entry.value())
                            : is_group ? read_group(entry.value(), key + '.', rows, item_start)
                                       : read_value(key, entry.value());
            if (!done) return done;
        }
        return {};
    }

    Result<> read_list(const ListOf<Root>& list, const Json& items) {
        if (!items.is_array()) return fail("{} must be a list, not {:.60}", list.key, items.dump());
        if (items.size() > list.most)
            return fail("{} is past the limit of {} entries", list.key, with_commas(list.most));
        list.resize(root_, items.size());
        for (std::size_t item = 0; item < items.size(); ++item) {
            const std::string prefix = fmt::format("{}.{}.", list.key, item);
            if (Result<> done = read_group(items[item], prefix, list.item_rows, prefix.size());
                !done)
                return done;
            for (const ParamSpec& row : list.item_rows) {
                if (row.has(trait::kRequired) && !given_.contains(prefix + row.key))
                    return fail("{}{} is missing", prefix, row.key);
            }
        }
        return {};
    }

    Result<> read_value(const std::string& key, const Json& json) {
        const Result<ParamOf<Root>> row = table_.find(key, root_, Lookup::exact);
        if (!row) return row.error();
        if (!given_.insert(row->key).second)
            return fail("{} is given twice, under different names; keep the one you mean",
                        row->key);
        const Result<Value> value = from_json(*row, json);
        if (!value) return value.error();
        row->set(root_, renamed(*row, *value, rename_));
        return {};
    }

    const TableOf<Root>& table_;
    Rename rename_;
    Root root_;
    std::set<std::string> given_;
};

}  // namespace tw
