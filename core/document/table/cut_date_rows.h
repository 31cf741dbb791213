// The rows that say when a cut is made, which edits, strokes and shapes all have.
#pragma once

#include "core/document/table/groups.h"

namespace tw {

// `List` is the member of a document that holds them. `idle` says why an item makes no cut.
template <auto List, Condition<Document> Idle>
void add_cut_date_rows(ListOf<Document>& list) {
    static constexpr auto kWhen = [](auto& root, int index) -> auto& {
        return (root.*List).at(index).when;
    };
    static constexpr Condition<Document> kUndated = [](const Document& document, int index) {
        return has_history(document) ? Idle(document, index)
                                     : "Only a species that grows by vigour answers a cut.";
    };
    static constexpr Condition<Document> kOnce = [](const Document& document, int index) {
        return kWhen(document, index).is_dated() ? kUndated(document, index)
                                                 : "The cut has no age.";
    };
    // clang-format off
    add_rows(list.item_rows, Group<CutDates>{"cut.", kWhen, stage::kSkeleton}, {
        {.key = "age", .label = "Cut at", .field = &CutDates::age, .range = {0, 200}, .slider = {0, 100}, .unit = Unit::years, .idle = kUndated,
         .help = "The tree's age when it is cut. It answers in the years after. At 0 the finished tree is cut instead."},
        {.key = "every", .label = "Again every", .field = &CutDates::every, .range = {0, 100}, .slider = {0, 15}, .unit = Unit::years, .idle = kOnce,
         .help = "The years between cuts, of which there is at most one a year. At 0 it is cut once."},
        {.key = "until", .label = "Until", .field = &CutDates::until, .range = {0, 200}, .unit = Unit::years,
         .idle = [](const Document& d, int i) { return kWhen(d, i).every > 0 ? kOnce(d, i) : "It is cut only once."; },
         .help = "The age after which it is left to grow out."},
    });
    // clang-format on
}

}  // namespace tw
