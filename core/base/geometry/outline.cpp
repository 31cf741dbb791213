#include "core/base/geometry/outline.h"

#include <numeric>
#include <utility>
#include "core/base/image/paint.h"

namespace tw {
namespace {

using Point = glm::ivec2;
using Polygon = std::vector<Vec2>;

// Twice the signed area.
float twice_area(Vec2 a, Vec2 b, Vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

float area(const Polygon& polygon) {
    float sum = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i)
        sum += twice_area(polygon[0], polygon[i - 1], polygon[i]) / 2;
    return sum;
}

// Whether some other corner lies inside the one at `index`, so that cutting it off would cross it.
bool holds_a_corner(const Polygon& polygon, std::size_t index) {
    const std::size_t count = polygon.size();
    const Vec2 a = polygon[(index + count - 1) % count];
    const Vec2 b = polygon[index];
    const Vec2 c = polygon[(index + 1) % count];
    const float sign = twice_area(a, b, c);
    for (std::size_t i = 2; i + 1 < count; ++i) {
        const Vec2 p = polygon[(index + i) % count];
        if (twice_area(a, b, p) * sign > 0 && twice_area(b, c, p) * sign > 0 &&
            twice_area(c, a, p) * sign >= 0)
            return true;
    }
    return false;
}

// The corner of least `cost` that can be cut off.
template <class Cost>
std::size_t cheapest_corner(const Polygon& polygon, Cost cost) {
    const std::size_t count = polygon.size();
    std::size_t best = 0;
    float least = kHuge;
    for (std::size_t i = 0; i < count; ++i) {
        const float price =
            cost(polygon[(i + count - 1) % count], polygon[i], polygon[(i + 1) % count]);
        if (price >= least || holds_a_corner(polygon, i)) continue;
        least = price;
        best = i;
    }
    return best;
}

// Visvalingam and Whyatt (1993): drops the corner of least area, again and again.
void simplify(Polygon& polygon, std::size_t most_points) {
    const auto loss = [](Vec2 a, Vec2 b, Vec2 c) { return std::abs(twice_area(a, b, c)); };
    constexpr float kNegligible = 0.001F;
    while (polygon.size() > 4) {
        const std::size_t count = polygon.size();
        const std::size_t i = cheapest_corner(polygon, loss);
        if (count <= most_points && loss(polygon[(i + count - 1) % count], polygon[i],
                                         polygon[(i + 1) % count]) > kNegligible)
            break;
        polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

}  // namespace

// Walks the borders of cells with the solid ones on the left.
std::vector<Vec2> largest_contour(const Mask& mask) {
    const Point size(mask.width, mask.height);
    const auto solid = [&](Point at) {
        return at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y && mask.at(at.x, at.y) == 1;
    };
    Grid<std::uint8_t> walked(size.x, size.y);  // Bottom edges.
    Polygon largest;
    for (int i = 0; i < size.x * size.y; ++i) {
        const Point start(i % size.x, i / size.x);
        if (walked.at(start.x, start.y) != 0 || !solid(start) || solid(start - Point(0, 1)))
            continue;
        Polygon loop;
        Point cell = start;
        Point ahead(1, 0);
        do {
            const Point outside(ahead.y, -ahead.x);
            if (ahead.x == 1) walked.at(cell.x, cell.y) = 1;
            loop.push_back(Vec2(cell) + 0.5F + 0.5F * Vec2(outside));
            if (!solid(cell + ahead)) {
                ahead = -outside;
            } else if (solid(cell + ahead + outside)) {
                cell += ahead + outside;
                ahead = outside;
            } else {
                cell += ahead;
            }
        } while (cell != start || ahead != Point(1, 0));
        if (area(loop) > area(largest)) largest = loop;
    }
    return largest;
}

std::vector<Vec2> smoothed(std::vector<Vec2> loop, int rounds) {
    for (int round = 0; round < rounds && !loop.empty(); ++round) {
        const Vec2 first = loop.front();
        Vec2 before = loop.back();
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Vec2 after = i + 1 < loop.size() ? loop[i + 1] : first;
            loop[i] = (loop[i] + (std::exchange(before, loop[i]) + after) / 2.F) / 2.F;
        }
    }
    return loop;
}

std::vector<Vec2> at_even_steps(std::span<const Vec2> line, float step) {
    std::vector<Vec2> even;
    float ahead = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const float length = glm::distance(line[i - 1], line[i]);
        while (ahead < length) {
            even.push_back(mix(line[i - 1], line[i], ahead / length));
            ahead += step;
        }
        ahead -= length;
    }
    if (!line.empty()) even.push_back(line.back());
    return even;
}

std::vector<std::uint32_t> triangulate(std::vector<Vec2> polygon) {
    // Ear clipping. Taking the shortest cut first avoids slivers.
    const float winding = area(polygon) < 0 ? -1.F : 1.F;
    const auto cut = [&](Vec2 a, Vec2 b, Vec2 c) {
        return twice_area(a, b, c) * winding > 0 ? glm::distance(a, c) : kHuge;
    };
    std::vector<std::uint32_t> left(polygon.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<std::uint32_t> indices;
    for (std::size_t count = left.size(); count >= 3; --count) {
        const std::size_t ear = cheapest_corner(polygon, cut);
        indices.insert(indices.end(),
                       {left[(ear + count - 1) % count], left[ear], left[(ear + 1) % count]});
        left.erase(left.begin() + static_cast<std::ptrdiff_t>(ear));
        polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(ear));
    }
    return indices;
}

Outline trace_outline(const Texture& atlas, std::size_t most_points) {
    // Finer mips show detail that so few points could not follow.
    const auto fine_enough = static_cast<int>(std::clamp<std::size_t>(8 * most_points, 64, 256));
    const auto mip = std::ranges::find_if(
        atlas.mips, [&](const Image& image) { return image.width <= fine_enough; });
    const Image& image = mip == atlas.mips.end() ? atlas.mips.back() : *mip;
    const Mask first = paint(image.width / 2, image.height / 2, [&](int x, int y) -> std::uint8_t {
        return image.at(x, y).alpha >= 128 ? 1 : 0;
    });
    Polygon points = largest_contour(first);
    for (Vec2& point : points) point /= Vec2(first.width, first.height);
    if (points.size() < 3) points = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    simplify(points, most_points);
    return {points, triangulate(points)};
}

}  // namespace tw
