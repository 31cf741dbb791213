// The PNGs that we write, read back by a library.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/base/image/paint.h"
#include "core/base/key.h"
#include "core/files/images/codec.h"
#include "core/files/images/png.h"
#include "core/files/images/png_writer.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// Noise does not compress, so a large one fills many chunks.
Image noisy(int width, int height, unsigned seed) {
    return paint(width, height, [&](int x, int y) {
        return std::bit_cast<Pixel>(static_cast<std::uint32_t>(derive(seed, x, y)));
    });
}

TEST(Png, AnyImageReadsBackAsItWas) {
    EXPECT_TRUE(rc::check([](unsigned seed) {
        const Image image = noisy(*rc::gen::inRange(1, 70), *rc::gen::inRange(1, 100), seed);
        RC_ASSERT(must(decode_image(encode_png(image))) == image);
        RC_ASSERT(must(decode_image(encode_opaque_png(image))) == opaque(image));
    }));
}

TEST(Png, ALargeOneKeepsItsPixelsAndItsNote) {
    const Image image = noisy(3001, 70, 1);
    const std::string png = encode_png(image, "recipe", "Chêne 樫");
    EXPECT_TRUE(must(decode_image(png)) == image);
    EXPECT_EQ(must(png_note(png, "recipe")), "Chêne 樫");
}

TEST(Png, ATextureHasAlphaOnlyIfItNeedsIt) {
    constexpr std::size_t kPlaceOfColourType = 25;
    EXPECT_EQ(encode_texture_png(noisy(9, 9, 1))[kPlaceOfColourType], 6);
    EXPECT_EQ(encode_texture_png(opaque(noisy(9, 9, 1)))[kPlaceOfColourType], 2);
}

}  // namespace
}  // namespace tw::test
