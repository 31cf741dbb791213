// All the parameters of one kind of struct: rows at fixed paths, and lists of items.
#pragma once

#include <charconv>

#include "core/base/params/param.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace tw {

template <class Root>
using RowsOf = std::vector<ParamOf<Root>>;

// A file's key means the very item that it names. One that is typed may mean that item's holder.
enum class Lookup { typed, exact };

// Its items' paths are "KEY.0.", "KEY.1." and so on.
template <class Root>
struct ListOf {
    std::string key;
    std::size_t most = 0;
    Stages stages = 0;  // When an item comes or goes.
    std::size_t (*size)(const Root&) = nullptr;
    void (*resize)(Root&, std::size_t) = nullptr;
    bool (*is_same)(const Root&, const Root&) = nullptr;
    Result<> (*check)(const Root&) = nullptr;  // For rules that span rows. It may be null.
    bool is_sparse = false;  // Its items may be so many that only what they set is saved.
    // These two may be null. An item's name, by which a key may reach it in place of its number.
    std::string (*name_of)(const Root&, std::size_t item) = nullptr;
    // The item that has a row on behalf of one that lacks it.
    std::size_t (*holder_of)(const Root&, std::size_t item, const ParamSpec& row) = nullptr;
    RowsOf<Root> item_rows;  // Their keys are within an item.

    ParamOf<Root> row_at(ParamOf<Root> row, std::size_t item) const {
        row.key = fmt::format("{}.{}.{}", key, item, row.key);
        row.index = static_cast<int>(item);
        return row;
    }

    ParamOf<Root> row_at(std::string_view row_key, std::size_t item) const {
        return row_at(item_rows.at(std::ranges::find(item_rows, row_key, &ParamSpec::key) -
                                   item_rows.begin()),
                      item);
    }

    // The last of just that name. Failing that, capitals are ignored, and _ may stand for a space.
    std::optional<std::size_t> item_named(std::string_view name, const Root& root) const {
        const auto loosely = [](std::string_view text) {
            std::string loose = lower_case(text);
            std::ranges::replace(loose, ' ', '_');
            return loose;
        };
        std::optional<std::size_t> similar;
        for (std::size_t item = name_of == nullptr ? 0 : size(root); item-- > 0;) {
            if (name_of(root, item) == name) return item;
            if (loosely(name_of(root, item)) == loosely(name)) similar = item;
        }
        return similar;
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

    // By key or alias. `root` says which items each list has. The error suggests a real name.
    Result<ParamOf<Root>> find(std::string_view name, const Root& root,
                               Lookup lookup = Lookup::typed) const {
        for (const ListOf<Root>& list : lists) {
            if (name.starts_with(list.key + '.'))
                return find_in(list, name, list.key.size() + 1, root, lookup);
        }
        std::vector<std::string_view> names;
        for (const ParamOf<Root>& row : rows) {
            if (row.key == name || (!name.empty() && row.alias == name)) {
                if (const char* reason = row.has(trait::kIsView) ? row.absent(root, 0) : nullptr)
                    return fail("there is no parameter '{:.100}': {}", name, reason);
                return row;
            }
            names.push_back(row.key);
            if (!row.alias.empty()) names.push_back(row.alias);
        }
        for (const ListOf<Root>& list : lists) {
            if (list.item_named(name.substr(0, name.find('.')), root))
                return find_in(list, name, 0, root, lookup);
        }
        return fail(
            "there is no parameter '{:.100}'. The nearest is '{}'; `treewright parameters` lists "
            "them all",
            name, nearest_word(name, names));
    }

    const ListOf<Root>& list(std::string_view key) const {
        return lists.at(std::ranges::find(lists, key, &ListOf<Root>::key) - lists.begin());
    }

    // Those of one type, the rows of each item included.
    RowsOf<Root> rows_of_type(Type type, const Root& root) const {
        RowsOf<Root> found;
        for (const ParamOf<Root>& row : rows) {
            if (row.type == type && !row.has(trait::kIsView)) found.push_back(row);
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
            changed |=
                !row.has(trait::kIsView) && row.get(before) != row.get(after) ? row.stages : 0;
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
    // The item's number or name begins at `start`.
    static Result<ParamOf<Root>> find_in(const ListOf<Root>& list, std::string_view name,
                                         std::size_t start, const Root& root, Lookup lookup) {
        const std::string_view chosen = name.substr(start, name.find('.', start) - start);
        const std::string_view rest = name.substr(start + chosen.size());
        std::size_t item = list.size(root);
        const char* const end = chosen.data() + chosen.size();
        if (std::from_chars(std::to_address(chosen.begin()), end, item).ptr != end)
            item = list.item_named(chosen, root).value_or(list.size(root));
        if (item >= list.size(root) || rest.empty())
            return fail("there is no parameter '{:.100}': {} has {} entries, counted from 0", name,
                        list.key, list.size(root));
        std::string keys;
        for (const ParamOf<Root>& row : list.item_rows) {
            if (row.key == rest.substr(1))
                return list.row_at(row, lookup == Lookup::typed && list.holder_of != nullptr
                                            ? list.holder_of(root, item, row)
                                            : item);
            keys += (keys.empty() ? "" : ", ") + row.key;
        }
        return fail("there is no parameter '{:.100}'. Each of {} has {}", name, list.key, keys);
    }
};

}  // namespace tw
