#include "render/passes/grass_grids.h"

#include "core/base/geometry/frustum.h"
#include "render/frame.h"

namespace tw {
namespace {

// A meadow would hide a shrub, which gets a lawn instead.
float blade_scale_for(const Composition& composition) {
    constexpr float kLawn = 0.33F;
    constexpr float kLeastHeightInMeadow = 9;
    if (composition.plantings.empty()) return 1;
    const float height = composition.plantings[0].tree->geometry.bounds.upper.y;
    return mix(kLawn, 1.F, saturate(height / kLeastHeightInMeadow));
}

// data/shaders/grass.glsl numbers the blades and their corners alike.
void list_blades_in_view(const Shot& shot, GrassGrid& grid) {
    // Of the tallest blade from its root, in the strongest wind.
    constexpr float kReach = 0.8F;
    const Frustum frustum(shot.to_clip());
    const Vec3 rise = ground_rise_of(shot.composition);
    const float spacing = grid.width / static_cast<float>(grid.side);
    const float margin = kReach * grid.blade_scale + 3 * spacing * (1 + glm::length(rise));
    const int corners = grid.is_near ? 9 : 3;
    for (int row = 0; row < grid.side; ++row) {
        const auto is_seen = [&](int column) {
            const Vec2 spot = grid.centre + Vec2(column, row) * spacing - grid.width / 2;
            return frustum.sees({spot.x, spot.x * rise.x + spot.y * rise.z, spot.y}, margin);
        };
        int begin = 0;
        int end = grid.side;
        while (begin < end && !is_seen(begin)) ++begin;
        while (begin < end && !is_seen(end - 1)) --end;
        if (begin == end) continue;
        grid.first_corners.push_back((row * grid.side + begin) * corners);
        grid.corner_counts.push_back((end - begin) * corners);
    }
}

}  // namespace

std::vector<GrassGrid> grass_grids(const Shot& shot) {
    constexpr float kFarthest = 60;
    constexpr std::size_t kUsualGrids = 4;
    // A close view needs more, or the grass would end in a line while its blades still look tall.
    constexpr float kWidestExtraGrid = 64;
    const Camera& camera = shot.camera;
    const int side = round_to_int(200 * std::sqrt(shot.quality.grass));
    const Vec3 eye = camera.eye();
    const Vec2 ahead(-std::sin(camera.azimuth * kDegree), -std::cos(camera.azimuth * kDegree));
    const float to_bottom =
        std::clamp(camera.elevation + camera.field_of_view / 2, 1.F, 179.F) * kDegree;
    const float nearest = eye.y / std::tan(to_bottom);
    const float distance = std::hypot(nearest, eye.y);
    if (side == 0 || eye.y < 0 || distance > kFarthest) return {};
    const float blade_scale = blade_scale_for(shot.composition);
    std::vector<GrassGrid> grids;
    float width = std::exp2(std::ceil(std::log2(std::max(distance, 2 * blade_scale))));
    while ((grids.size() < kUsualGrids || width <= kWidestExtraGrid * blade_scale) &&
           width <= 2.2F * kFarthest) {
        grids.push_back({Vec2(eye.x, eye.z) + ahead * (nearest + 0.3F * width), width, side,
                         blade_scale, width <= 16 * blade_scale && !shot.quality.draft});
        list_blades_in_view(shot, grids.back());
        width *= 2;
    }
    return grids;
}

}  // namespace tw
