#include "core/io/preset_edits.h"

#include <charconv>
#include <set>

#include "core/base/limits.h"
#include "core/params/edit_rows.h"

namespace tw {
namespace {

// As text, because many JSON tools round numbers of 64 bits.
Result<Key> stem_from_json(const Json& edit) {
    const Json given = edit.value("stem", Json());
    const std::string text = given.is_string() ? given.get<std::string>() : "";
    Key key = 0;
    if (text.size() == 16 &&
        std::from_chars(text.data(), text.data() + 16, key, 16).ptr == text.data() + 16)
        return key;
    return fail("stem cannot be {:.60}: it must be 16 hexadecimal digits, in quotes", given.dump());
}

Result<StemEdit> edit_from_json(const Json& json) {
    if (!json.is_object()) return fail("it must be a group of values, not {:.60}", json.dump());
    const Result<Key> stem = stem_from_json(json);
    if (!stem) return stem.error();
    StemEdit edit{*stem};
    for (const auto& item : json.items()) {
        if (item.key() == "stem") continue;
        const EditRow* row = find_edit_row(item.key());
        if (row == nullptr)
            return fail("there is no field '{:.60}'. An edit has stem, keep, length, bend and roll",
                        item.key());
        const Result<Value> value = from_json(row->param, item.value());
        if (!value) return value.error();
        row->field.set(&edit, *value);
    }
    return edit;
}

}  // namespace

Json edits_to_json(std::span<const StemEdit> edits) {
    Json list = Json::array();
    for (const StemEdit& edit : edits) {
        Json entry{{"stem", fmt::format("{:016x}", edit.stem)}};
        for (const EditRow& row : edit_rows())
            entry[row.param.key] = to_json(row.param, row.field.get(&edit));
        list.push_back(std::move(entry));
    }
    return list;
}

Result<std::vector<StemEdit>> edits_from_json(const Json& list) {
    if (!list.is_array()) return fail("edits must be a list, not {:.60}", list.dump());
    if (list.size() > kMostEdits)
        return fail("edits is past the limit of {} entries", with_commas(kMostEdits));
    std::vector<StemEdit> edits;
    std::set<Key> stems;
    for (const Json& entry : list) {
        const Result<StemEdit> edit = edit_from_json(entry);
        if (!edit) return fail("edits.{}: {}", edits.size(), edit.error().message);
        if (!stems.insert(edit->stem).second)
            return fail("edits.{}: its stem has an edit already; keep the one you mean",
                        edits.size());
        edits.push_back(*edit);
    }
    return edits;
}

}  // namespace tw
