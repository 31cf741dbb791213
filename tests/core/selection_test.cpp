#include "core/base/selection.h"

#include <gtest/gtest.h>

#include <vector>

#include "core/base/key.h"

namespace tw::test {
namespace {

TEST(Selection, PartsTiesAsTheReleasedBuildsDid) {
    using Item = std::pair<int, std::size_t>;
    for (std::size_t count = 1; count < 600; ++count) {
        std::vector<Item> items(count);
        for (std::size_t index = 0; index < count; ++index)
            items[index] = {static_cast<int>(9 * unit_field(derive(count, 0, index), 0)), index};
        std::vector<Item> standard = items;
        const auto middle = standard.begin() + std::ssize(items) / 2;
        std::ranges::nth_element(standard, middle, {}, &Item::first);
        select_nth(std::span(items), count / 2, [](const Item& item) { return item.first; });
        for (std::size_t index = 0; index < count; ++index)
            ASSERT_TRUE(index < count / 2 ? items[index].first <= middle->first
                                          : items[index].first >= middle->first);
#ifdef __GLIBCXX__
        ASSERT_EQ(items, standard);
#endif
    }
}

}  // namespace
}  // namespace tw::test
