#include "core/base/powers.h"

#include <gtest/gtest.h>

#include "core/base/key.h"

namespace tw::test {
namespace {

TEST(Powers, AgreeWithTheStandardLibrarys) {
    for (int sample = 0; sample < 2000; ++sample) {
        const Key draws = derive(0, 0, sample);
        const float base = std::exp2(12 * signed_field(draws, 0));
        const float exponent = 3 * signed_field(draws, 1);
        EXPECT_NEAR(log2_of(base), std::log2(base), 2e-6F);
        EXPECT_NEAR(power_of(base, exponent) / std::pow(base, exponent), 1, 1e-5F);
    }
    EXPECT_LT(power_of(0, 2), 1e-30F);
    EXPECT_TRUE(std::isfinite(power_of(1e30F, 9)));
}

}  // namespace
}  // namespace tw::test
