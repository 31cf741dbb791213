#include "core/structure/scan/up_axis.h"

#include "core/base/quantile.h"

namespace tw::scan {
namespace {

// The medians of places on a plan: where they are, and how far from there.
std::pair<Vec2, float> middle_and_spread(std::span<const Vec2> places) {
    const auto median_of = [&](auto value) {
        std::vector<float> values(places.size());
        std::ranges::transform(places, values.begin(), value);
        return quantile(std::move(values), 0.5F);
    };
    const Vec2 middle(median_of([](Vec2 place) { return place.x; }),
                      median_of([](Vec2 place) { return place.y; }));
    return {middle, median_of([&](Vec2 place) { return glm::distance(place, middle); })};
}

// How wide the lowest part is, just above any ground, as a share of the crown. A tip that sticks
// out is slender too, so a trunk must also be under the crown's middle.
float bole_to_crown_width(std::span<const Vec3> points) {
    constexpr Vec2 kBole(0.03F, 0.1F);  // These two are shares of the height.
    constexpr float kCrownFrom = 0.4F;
    constexpr std::size_t kLeastInBand = 8;
    std::vector<float> heights(points.size());
    std::ranges::transform(points, heights.begin(), [](Vec3 point) { return point.y; });
    const Vec2 span(quantile(heights, 0.002F), quantile(heights, 0.998F));
    std::vector<Vec2> bole;
    std::vector<Vec2> crown;
    for (const Vec3 point : points) {
        const float height = (point.y - span.x) / (span.y - span.x + 1e-20F);
        if (height > kBole.x && height < kBole.y) bole.emplace_back(point.x, point.z);
        if (height > kCrownFrom) crown.emplace_back(point.x, point.z);
    }
    if (std::min(bole.size(), crown.size()) < kLeastInBand) return kHuge;
    const auto [foot, girth] = middle_and_spread(bole);
    const auto [middle, width] = middle_and_spread(crown);
    return glm::distance(foot, middle) < width ? girth / width : kHuge;
}

}  // namespace

bool lies_on_its_side(std::span<const Vec3> cloud) {
    constexpr std::size_t kSamples = 20'000;
    constexpr float kStoutestTrunk = 0.12F;
    constexpr float kClearly = 2.5F;
    if (cloud.empty()) return false;
    std::vector<Vec3> some;
    for (std::size_t i = 0; i < cloud.size(); i += cloud.size() / kSamples + 1)
        some.push_back(cloud[i]);
    const float upright = bole_to_crown_width(some);
    std::ranges::transform(some, some.begin(), to_z_up);
    return bole_to_crown_width(some) < std::min(kStoutestTrunk, upright / kClearly);
}

}  // namespace tw::scan
