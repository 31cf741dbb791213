#include "core/base/polyline.h"

#include <algorithm>
#include <array>

namespace tw {

float length_of(std::span<const Vec3> line) {
    float length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
    return length;
}

float distance_to_line(Vec3 point, std::span<const Vec3> line) {
    float least = glm::distance(point, line[0]);
    for (std::size_t i = 1; i < line.size(); ++i) {
        const float t = share_nearest(point, line[i - 1], line[i]);
        least = std::min(least, glm::distance(point, mix(line[i - 1], line[i], t)));
    }
    return least;
}

// Cubic Hermite pieces. Each tangent is as long as its own piece, so uneven points make no loop.
Vec3 spline_at(std::span<const Vec3> points, float along) {
    const int last = static_cast<int>(points.size()) - 1;
    const int piece = std::clamp(static_cast<int>(along), 0, last - 1);
    const float t = along - static_cast<float>(piece);
    const Vec3 run = points[piece + 1] - points[piece];
    const auto tangent = [&](int at) {
        const Vec3 before = normalize_or(points[at] - points[std::max(at - 1, 0)], Vec3(0));
        const Vec3 after = normalize_or(points[std::min(at + 1, last)] - points[at], Vec3(0));
        return normalize_or(before + after, Vec3(0)) * glm::length(run);
    };
    return points[piece] + run * smoothstep(0, 1, t) +
           (tangent(piece) * (1 - t) - tangent(piece + 1) * t) * (t * (1 - t));
}

// Douglas and Peucker (1973), with the worst point first.
Polyline with_fewer_points(const Polyline& line, float tolerance, std::size_t most) {
    if (line.size() < 3) return line;
    std::vector<std::size_t> kept{0, line.size() - 1};
    while (kept.size() < most) {
        std::pair<float, std::size_t> worst{tolerance, 0};
        for (std::size_t piece = 1; piece < kept.size(); ++piece) {
            const std::array ends{line[kept[piece - 1]], line[kept[piece]]};
            for (std::size_t i = kept[piece - 1] + 1; i < kept[piece]; ++i)
                worst = std::max(worst, {distance_to_line(line[i], ends), i});
        }
        if (worst.second == 0) break;
        kept.insert(std::ranges::upper_bound(kept, worst.second), worst.second);
    }
    Polyline fewer(kept.size());
    std::ranges::transform(kept, fewer.begin(), [&](std::size_t index) { return line[index]; });
    return fewer;
}

}  // namespace tw
