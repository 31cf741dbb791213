// Selection that leaves ties in the same order with every standard library.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

namespace tw {

template <class IsLess>
std::size_t median_of(std::size_t a, std::size_t b, std::size_t c, IsLess is_less) {
    if (is_less(a, b)) return is_less(b, c) ? b : is_less(a, c) ? c : a;
    return is_less(a, c) ? a : is_less(b, c) ? c : b;
}

// As std::nth_element, by Hoare's partition about a median of three. Stored trees depend on the
// exact order that it leaves.
template <class Item, class KeyOf>
void select_nth(std::span<Item> items, std::size_t nth, KeyOf key_of) {
    constexpr std::size_t kMostSorted = 3;
    std::size_t first = 0;
    std::size_t end = items.size();
    // An order that defeats the median is sorted instead.
    for (auto rounds = 2 * std::bit_width(end | 1U) - 2; end - first > kMostSorted && rounds > 0;
         --rounds) {
        const auto is_less = [&](std::size_t one, std::size_t other) {
            return key_of(items[one]) < key_of(items[other]);
        };
        const std::size_t a = first + 1;
        const std::size_t b = first + (end - first) / 2;
        const std::size_t c = end - 1;
        const std::size_t median = median_of(a, b, c, is_less);
        std::swap(items[first], items[median]);
        std::size_t low = first + 1;
        for (std::size_t high = end;; ++low) {
            while (is_less(low, first)) ++low;
            for (--high; is_less(first, high);) --high;
            if (low >= high) break;
            std::swap(items[low], items[high]);
        }
        (low <= nth ? first : end) = low;
    }
    if (end - first > kMostSorted) {
        std::ranges::stable_sort(items.subspan(first, end - first), {}, key_of);
        return;
    }
    for (std::size_t next = first + 1; next < end; ++next) {
        for (std::size_t at = next; at > first && key_of(items[at]) < key_of(items[at - 1]); --at)
            std::swap(items[at], items[at - 1]);
    }
}

}  // namespace tw
