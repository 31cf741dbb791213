// The generated skies, and the artist's own.
#include <stb_image_write.h>
#include "core/base/image/paint.h"
#include "core/base/image/panorama.h"
#include "tests/support/scratch.h"
#include "tests/support/studio.h"

namespace tw::test {
namespace {

// An even sky of this colour, with a small sun if `to_sun` is not zero.
std::string radiance_file(Vec3 sky, Vec3 to_sun, int width = 128, int height = 64) {
    const Grid<Vec3> image = paint(width, height, [&](int x, int y) {
        const Vec2 uv = Vec2(x, height - 1 - y) + 0.5F;
        return glm::dot(direction_in_panorama(uv / Vec2(width, height)), to_sun) > 0.997F
                   ? Vec3(900)
                   : sky;
    });
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    stbi_write_hdr_to_func(append, &bytes, width, height, 3, &image.cells[0].x);
    return bytes;
}

TEST(Panorama, FindsItsSunAndTheColourOfItsSky) {
    const Vec3 to_sun = glm::normalize(Vec3(1, 1, -0.5F));
    const Panorama sunny = must(decode_panorama(radiance_file({0.25, 0.5, 1}, to_sun)));
    EXPECT_GT(glm::dot(sunny.to_sun, to_sun), 0.99F);

    EXPECT_GT(sunny.sun.y, 4 * sunny.sky.y);
    const Panorama even = must(decode_panorama(radiance_file({0.25, 0.5, 1}, Vec3(0))));
    EXPECT_NEAR(even.sky.z / even.sky.x, 4, 0.01);
    EXPECT_EQ(even.sun, Vec3(0));
}

TEST(Panorama, AFaultyFileIsRefusedWithItsCause) {
    const std::string whole = radiance_file(Vec3(1), kUp);
    EXPECT_THAT(error_of(decode_panorama("")), HasSubstr("not a Radiance"));
    EXPECT_THAT(error_of(decode_panorama(radiance_file(Vec3(0), Vec3(0)))),
                HasSubstr("no usable light"));
    EXPECT_THAT(error_of(decode_panorama(radiance_file(Vec3(1), kUp, 64, 64))),
                HasSubstr("twice as wide"));
    for (std::size_t length = 0; length < whole.size(); length += 13)
        EXPECT_FALSE(decode_panorama(whole.substr(0, length))) << length;
}

TEST(Panorama, ExtremeLightIsMeasuredOrRefused) {
    const auto with_rows = [](std::string_view rows) {
        std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 3 +X 6\n";
        for (const char row : rows) file += std::string(24, row);
        return decode_panorama(file);
    };
    using namespace std::string_view_literals;
    EXPECT_THAT(error_of(with_rows("\0\x80\0"sv)), HasSubstr("no usable light"));
    const Panorama blinding = must(with_rows("\xFF\xFF\xFF"));
    EXPECT_LT(glm::distance(blinding.sky, must(with_rows("\x90\x90\x90")).sky), 1e-3F);
}

using Skies = Studio;

TEST_F(Skies, ALowSunIsWarmerAndCloudTakesTheShadowsAway) {
    const Vec3 fair = mean_of(cut_out({}));
    const Vec3 evening = mean_of(cut_out({"scene.sky=low_sun"}));
    EXPECT_GT(evening.x / evening.z, 1.1F * fair.x / fair.z);
    const auto shadows = [&](const char* sky) {
        return difference(picture({sky}), picture({sky, "scene.sun_casts_shadow=off"}));
    };
    EXPECT_LT(shadows("scene.sky=overcast"), 0.5F * shadows("scene.sky=fair"));
}

TEST_F(Skies, TheArtistsOwnLightsTheTreeAndStandsBehindIt) {
    const Scratch folder;
    const std::string red =
        "scene.sky_image=" + folder.write("dusk.hdr", radiance_file({1, 0.1, 0.1}, Vec3(0)));
    const Vec3 usual = mean_of(cut_out({}));
    const Vec3 lit = mean_of(cut_out({red}));
    EXPECT_GT(lit.x / lit.y, 3 * usual.x / usual.y);
    const Colour corner = picture({red}).cells.back().colour;
    EXPECT_GT(corner.r, corner.b + 60);
}

TEST_F(Skies, AMissingOneGivesAFaultAndTheGeneratedSky) {
    const Document document = sapling({"scene.sky_image=gone.hdr"});
    EXPECT_THAT(built(document, BuildGoal::lighting)->picture_faults,
                ElementsAre(AllOf(HasSubstr("scene.sky_image"), HasSubstr("gone.hdr"))));
    EXPECT_EQ(difference(picture(shot_of(document)), picture(Settings{})), 0);
}

}  // namespace
}  // namespace tw::test
