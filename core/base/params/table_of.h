// All the parameters of one kind of struct: rows at fixed paths, and lists of items.
#pragma once

#include <charconv>

#include "core/base/params/param.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace tw {

template <class Root>
using RowsOf = std::vector<ParamOf<Root>>;

// Its items' paths are "KEY.0.", "KEY.1." and so on.
template <class Root>
struct ListOf {
    std::string key;
    std::size_t most = 0;
    Stages stages = 0;  // When an item comes or goes.
    std::size_t (*size)(const Root&) = nullptr;
    void (*resize)(Root&, std::size_t) = nullptr;
    bool (*is_same)(const Root&, const Root&) = nullptr;
    Result<> (*check)(const Root&) = nullptr;  // Of what no one row can tell. It may be null.
    bool is_saved_empty = true;
    RowsOf<Root> item_rows;  // Their keys are within an item.

    ParamOf<Root> row_at(ParamOf<Root> row, std::size_t item) const {
        row.key = fmt::format("{}.{}.{}", key, item, row.key);
        row.index = static_cast<int>(item);
        return row;
    }

    Stages changed_stages(const Root& before, const Root& after) const {
        if (is_same(before, after)) return 0;
        Stages changed = size(before) == size(after) ? 0 : stages;
        const auto shared = static_cast<int>(std::min(size(before), size(after)));
        for (const ParamOf<Root>& row : item_rows) {
            for (int item = 0; item < shared && (changed & row.stages) != row.stages; ++item)
                changed |= row.read(before, item) != row.read(after, item) ? row.stages : 0;
        }
        return changed;
    }
};

template <class Root>
struct TableOf {
    RowsOf<Root> rows;
    std::vector<ListOf<Root>> lists;

    // By key or alias. `root` says how many items each list has. The error suggests a real name.
    Result<ParamOf<Root>> find(std::string_view name, const Root& root) const {
        for (const ListOf<Root>& list : lists) {
            if (name.starts_with(list.key + '.')) return find_in(list, name, root);
        }
        std::vector<std::string_view> names;
        for (const ParamOf<Root>& row : rows) {
            if (row.key == name || (!name.empty() && row.alias == name)) return row;
            names.push_back(row.key);
            if (!row.alias.empty()) names.push_back(row.alias);
        }
        return fail(
            "there is no parameter '{:.100}'. The nearest is '{}'; `treewright parameters` lists "
            "them all",
            name, nearest_word(name, names));
    }

    // Those of one type, the rows of each item included.
    RowsOf<Root> rows_of_type(Type type, const Root& root) const {
        RowsOf<Root> found;
        for (const ParamOf<Root>& row : rows) {
            if (row.type == type) found.push_back(row);
        }
        for (const ListOf<Root>& list : lists) {
            for (const ParamOf<Root>& row : list.item_rows) {
                for (std::size_t item = 0; row.type == type && item < list.size(root); ++item)
                    found.push_back(list.row_at(row, item));
            }
        }
        return found;
    }

    // 0 if and only if the two are the same.
    Stages changed_stages(const Root& before, const Root& after) const {
        Stages changed = 0;
        for (const ParamOf<Root>& row : rows)
            changed |= row.get(before) != row.get(after) ? row.stages : 0;
        for (const ListOf<Root>& list : lists) changed |= list.changed_stages(before, after);
        return changed;
    }

    Result<> check(const Root& root) const {
        for (const ListOf<Root>& list : lists) {
            if (Result<> sound = list.check != nullptr ? list.check(root) : Result<>(); !sound)
                return sound;
        }
        return {};
    }

private:
    static Result<ParamOf<Root>> find_in(const ListOf<Root>& list, std::string_view name,
                                         const Root& root) {
        std::string_view rest = name.substr(list.key.size() + 1);
        std::size_t item = list.size(root);
        rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), item).ptr -
                           rest.data());
        if (item >= list.size(root) || !rest.starts_with('.'))
            return fail("there is no parameter '{:.100}': {} has {} entries, counted from 0", name,
                        list.key, list.size(root));
        std::string keys;
        for (const ParamOf<Root>& row : list.item_rows) {
            if (row.key == rest.substr(1)) return list.row_at(row, item);
            keys += (keys.empty() ? "" : ", ") + row.key;
        }
        return fail("there is no parameter '{:.100}'. Each of {} has {}", name, list.key, keys);
    }
};

}  // namespace tw
