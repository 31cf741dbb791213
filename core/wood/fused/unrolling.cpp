#include "core/wood/fused/unrolling.h"

namespace tw {
namespace {

// A point's edges to the right, left, above and below, laid in its own tangent plane.
struct Star {
    std::array<int, 4> others{};
    std::array<Vec2, 4> edges{};
    std::array<float, 4> weights{};  // 0 where the grid ends.
    Vec2 turn{1, 0};                 // A cosine and a sine, from that plane to the flat grid.

    Vec2 turned(std::size_t edge) const {
        const Vec2 own = edges[edge];
        return {turn.x * own.x - turn.y * own.y, turn.y * own.x + turn.x * own.y};
    }
};

Star star_at(const Grid<Vec3>& points, int x, int y) {
    const std::array<glm::ivec2, 4> others{{{std::min(x + 1, points.width - 1), y},
                                            {std::max(x - 1, 0), y},
                                            {x, std::min(y + 1, points.height - 1)},
                                            {x, std::max(y - 1, 0)}}};
    const auto edge = [&](std::size_t i) {
        return points.at(others[i].x, others[i].y) - points.at(x, y);
    };
    const auto unit = [](Vec3 way) { return way / (glm::length(way) + 1e-20F); };
    const Vec3 across = unit(edge(0) - edge(1));
    const Vec3 up = glm::cross(unit(glm::cross(across, edge(2) - edge(3))), across);
    Star star;
    for (std::size_t i = 0; i < others.size(); ++i) {
        const Vec2 laid(glm::dot(edge(i), across), glm::dot(edge(i), up));
        const float length = glm::length(edge(i));
        star.others[i] = others[i].y * points.width + others[i].x;
        star.edges[i] = laid * (length / (glm::length(laid) + 1e-20F));
        star.weights[i] = others[i] == glm::ivec2(x, y) ? 0 : 1 / (length + 1e-7F);
    }
    return star;
}

}  // namespace

void unroll(const Grid<Vec3>& points, int rounds, Grid<Vec2>& flat) {
    assert(points.height >= 2 && flat.cells.size() == points.cells.size());
    constexpr float kOvershoot = 1.5F;
    std::vector<Star> stars;
    for (int y = 0; y < points.height; ++y) {
        for (int x = 0; x < points.width; ++x) stars.push_back(star_at(points, x, y));
    }
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; Star & star : stars) {
            Vec2 sum(1e-20F, 0);
            for (std::size_t i = 0; i < star.edges.size(); ++i) {
                const Vec2 edge = flat.cells[star.others[i]] - flat.cells[index];
                sum += star.weights[i] *
                       Vec2(glm::dot(star.edges[i], edge), cross(star.edges[i], edge));
            }
            star.turn = sum / (glm::length(sum) + 1e-20F);
            ++index;
        }
        for (std::size_t index = stars.size() - points.width; index-- > 0;) {
            const Star& star = stars[index];
            Vec3 sum(0);
            for (std::size_t i = 0; i < star.edges.size(); ++i) {
                const Vec2 edge = (star.turned(i) - stars[star.others[i]].turned(i ^ 1U)) / 2.F;
                sum += star.weights[i] * Vec3(flat.cells[star.others[i]] - edge, 1);
            }
            flat.cells[index] = mix(flat.cells[index], Vec2(sum) / sum.z, kOvershoot);
        }
    }
}

}  // namespace tw
