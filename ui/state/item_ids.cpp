#include "ui/state/item_ids.h"
#include <unordered_map>

namespace tw {
namespace {

constexpr int kNoItemId = -1;

bool is_same_kind(const Layer& a, const Layer& b) {
    return a.name == b.name && a.organ.kind == b.organ.kind;
}

bool is_same_kind(const DrawnStem& a, const DrawnStem& b) {
    return a.key == b.key;
}

bool is_same_kind(const SceneShape& a, const SceneShape& b) {
    return a.role == b.role && a.form == b.form && a.mesh == b.mesh;
}

bool is_same_kind(const GroveTrunk& a, const GroveTrunk& b) {
    return a.position == b.position;
}

bool is_same_kind(const Companion& a, const Companion& b) {
    return a.position == b.position;
}

// Each pass pairs the items that the surer passes before it have left.
template <class Item>
std::vector<int> ids_after(const std::vector<Item>& before, std::vector<int> unclaimed,
                           const std::vector<Item>& after, int& next_id) {
    std::vector<int> ids(after.size(), kNoItemId);
    const auto pair_where = [&](auto matches) {
        for (std::size_t to = 0; to < after.size(); ++to) {
            for (std::size_t from = 0; from < before.size() && ids[to] == kNoItemId; ++from) {
                if (unclaimed[from] != kNoItemId && matches(from, to))
                    ids[to] = std::exchange(unclaimed[from], kNoItemId);
            }
        }
    };
    const auto stayed = [&](std::size_t from, std::size_t to) {
        return from == to && before.size() == after.size();
    };
    const auto is_equal = [&](std::size_t from, std::size_t to) {
        return before[from] == after[to];
    };
    pair_where([&](auto from, auto to) { return stayed(from, to) && is_equal(from, to); });
    pair_where(is_equal);
    pair_where([&](auto from, auto to) { return is_same_kind(before[from], after[to]); });
    pair_where(stayed);
    for (int& id : ids) {
        if (id == kNoItemId) id = next_id++;
    }
    return ids;
}

template <class Item>
std::vector<Item> saved_items(std::vector<Item> now, const std::vector<int>& ids,
                              const std::vector<Item>& saved, const std::vector<int>& saved_ids) {
    for (std::size_t index = 0; index < now.size(); ++index) {
        const auto found = std::ranges::find(saved_ids, ids[index]);
        if (found != saved_ids.end()) now[index] = saved[found - saved_ids.begin()];
    }
    return now;
}

}  // namespace

ItemIds carried_ids(const Document& before, const ItemIds& ids, const Document& after,
                    int& next_id) {
    return {ids_after(before.layers, ids.layers, after.layers, next_id),
            ids_after(before.drawn, ids.drawn, after.drawn, next_id),
            ids_after(before.shapes, ids.shapes, after.shapes, next_id),
            ids_after(before.grove, ids.grove, after.grove, next_id),
            ids_after(before.companions, ids.companions, after.companions, next_id)};
}

Document in_order_of(const Document& now, const ItemIds& ids, Document saved,
                     const ItemIds& saved_ids) {
    saved.layers = saved_items(now.layers, ids.layers, saved.layers, saved_ids.layers);
    saved.drawn = saved_items(now.drawn, ids.drawn, saved.drawn, saved_ids.drawn);
    saved.shapes = saved_items(now.shapes, ids.shapes, saved.shapes, saved_ids.shapes);
    saved.grove = saved_items(now.grove, ids.grove, saved.grove, saved_ids.grove);
    saved.companions =
        saved_items(now.companions, ids.companions, saved.companions, saved_ids.companions);
    // An edit is known by its stem.
    std::unordered_map<Key, StemEdit> edits;
    for (const StemEdit& edit : std::exchange(saved.edits, now.edits)) edits[edit.stem] = edit;
    for (StemEdit& edit : saved.edits) edit = edits.try_emplace(edit.stem, edit).first->second;
    return saved;
}

}  // namespace tw
