// The Height essential, and the foliage of the tree that it resizes.
#include "core/document/explore/essentials.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

Document leafy_bough() {
    return preset(source_path("tests/fixtures/samples/leafy_bough.json").string());
}

std::size_t leaves_at(const Document& document, float factor) {
    return built(resized(document, factor))->leaf_count();
}

TEST(Height, ATallerTreeKeepsItsLeavesOnEveryGenerator) {
    for (const Document& document : {leafy_bough(), preset("apple"), preset("japanese_maple"),
                                     preset("grass_clump"), preset("male_fern")}) {
        const std::size_t own = leaves_at(document, 1);
        ASSERT_GT(own, 0) << document.name;
        EXPECT_GE(leaves_at(document, 2.5F), own) << document.name;
        EXPECT_GE(leaves_at(document, 8), own) << document.name;
    }
}

TEST(Height, AShorterTreeKeepsLeavesInProportion) {
    for (const Document& document : {leafy_bough(), preset("apple")})
        EXPECT_GT(leaves_at(document, 0.25F), leaves_at(document, 1) / 16) << document.name;
}

TEST(Height, GoingBackLeavesNothingChanged) {
    const Document saved = preset("apple");
    EXPECT_EQ(with_height_of(saved, resized(resized(saved, 1.7F), 1.3F)).layers, saved.layers);
}

}  // namespace
}  // namespace tw::test
