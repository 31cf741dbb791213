// Follows the items of a document's lists as they are changed, moved, added and removed.
#pragma once

#include "core/document/document.h"

namespace tw {

// By item, in each list whose rows can be reset. They last for a session, and are never saved.
struct ItemIds {
    std::vector<int> layers;
    std::vector<int> drawn;
    std::vector<int> shapes;
    std::vector<int> grove;
    std::vector<int> companions;
};

// The ids of `after`, which is a change to `before`. New items count on from `next_id`.
ItemIds carried_ids(const Document& before, const ItemIds& ids, const Document& after,
                    int& next_id);

// `saved`, with its items in the places that they have in `now`. An item that it lacks is `now`'s.
Document in_order_of(const Document& now, const ItemIds& ids, Document saved,
                     const ItemIds& saved_ids);

}  // namespace tw
