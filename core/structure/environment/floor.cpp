#include "core/structure/environment/floor.h"

#include <numeric>

namespace tw {
namespace {

bool is_level(const Triangle& corners) {
    constexpr float kSteepest = 0.7F;  // The cosine of its slope.
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    return std::abs(normal.y) >= kSteepest * glm::length(normal);
}

// The level faces that can be reached from `start` by way of their corners.
std::vector<bool> level_faces_around(std::span<const Triangle> surface, std::uint32_t start) {
    using Corner = std::pair<std::array<float, 3>, std::uint32_t>;
    std::vector<Corner> corners;
    for (std::uint32_t face = 0; face < surface.size(); ++face) {
        if (!is_level(surface[face])) continue;
        for (const Vec3 at : surface[face]) corners.push_back({{at.x, at.y, at.z}, face});
    }
    std::ranges::sort(corners);
    std::vector<std::uint32_t> leaders(surface.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](std::uint32_t face) {
        while (leaders[face] != face) face = leaders[face] = leaders[leaders[face]];
        return face;
    };
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (corners[i].first != corners[i - 1].first) continue;
        const std::uint32_t joined = leader_of(corners[i - 1].second);
        leaders[leader_of(corners[i].second)] = joined;
    }
    std::vector<bool> reached(surface.size());
    for (std::uint32_t face = 0; face < surface.size(); ++face)
        reached[face] = leader_of(face) == leader_of(start);
    return reached;
}

}  // namespace

std::vector<float> heights_over_foot(std::span<const Triangle> surface) {
    std::vector<float> heights;
    for (const Triangle& face : surface) {
        if (const float height = height_of(face, 0, 0); height > -kHuge) heights.push_back(height);
    }
    std::ranges::sort(heights);
    return heights;
}

std::optional<Floor> find_floor(std::span<const Triangle> surface) {
    constexpr float kLowestFloor = -0.5F;
    constexpr float kFlush = 0.02F;
    Floor floor{kLowestFloor};
    std::optional<std::uint32_t> under_foot;
    for (std::uint32_t face = 0; face < surface.size(); ++face) {
        const float height = height_of(surface[face], 0, 0);
        if (height > floor.height && height <= kHighestFloor && is_level(surface[face]))
            std::tie(floor.height, under_foot) = std::pair(height, face);
    }
    if (!under_foot) return std::nullopt;
    const std::vector<bool> is_floor = level_faces_around(surface, *under_foot);
    std::vector<Triangle> rises;
    std::vector<Triangle> rest;
    for (std::size_t index = 0; const Triangle& face : surface) {
        const float top = std::max({face[0].y, face[1].y, face[2].y});
        if (is_floor[index++]) {
            if (top > kFlush) rises.push_back(face);
        } else if (top > std::max(floor.height, 0.F) + kFlush) {
            rest.push_back(face);
        }
    }
    if (!rises.empty()) floor.rises.emplace(std::move(rises));
    if (!rest.empty()) floor.rest.emplace(std::move(rest));
    return floor;
}

}  // namespace tw
