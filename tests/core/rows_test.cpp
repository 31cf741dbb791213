// The numbers in text meshes.
#include "core/export/writers/rows.h"

#include "tests/support/trees.h"

namespace tw::test {
namespace {

TEST(Rows, FixedDecimalsDropTrailingZerosAndTheSignOfZero) {
    std::array<char, RowWriter::kLongestRow> text{};
    RowWriter out(text.data());
    for (const float value : {0.F, -0.0004F, -0.05F, 1.2346F, 0.9996F, -12.F, 3e9F})
        out << Fixed{value, 3} << ' ';
    EXPECT_STREQ(text.data(), "0 0 -0.05 1.235 1 -12 3e+09 ");
}

}  // namespace
}  // namespace tw::test
