// A leaf's outline as distances on a square picture, with the ribs that hold it out. Places are in
// the leaf's own plane, where its length is about 1 and its tip is up.
#pragma once

#include <span>
#include "core/base/image/image.h"
#include "core/foliage/blades/leaf_design.h"

namespace tw {

// The part of that plane that a picture shows.
struct Window {
    float half_width = 0;
    float bottom = 0;
    float top = 0;

    void add(Vec2 point) {
        half_width = std::max(half_width, std::abs(point.x));
        bottom = std::min(bottom, point.y);
        top = std::max(top, point.y);
    }
    // A clear border keeps an atlas's leaves apart. The stalk runs off the bottom.
    Window padded() const {
        return {half_width * 1.04F + 0.01F, bottom, top + 0.02F * (top - bottom)};
    }
    Vec2 size() const { return {2 * half_width, top - bottom}; }
    Vec2 point_at(Vec2 uv) const { return Vec2(-half_width, bottom) + uv * size(); }
    Vec2 uv_of(Vec2 point) const { return (point - Vec2(-half_width, bottom)) / size(); }
    float texel(int side) const {
        return std::sqrt(size().x * size().y) / static_cast<float>(side);
    }

    // Calls `visit(x, y, distance, t)` for the texels within `reach` of a straight piece, and for
    // some beyond. `t` is how far along it the nearest point is.
    template <class Visit>
    void stamp(int side, Vec2 from, Vec2 to, float reach, Visit visit) const {
        const auto texel_of = [&](Vec2 point) {
            return glm::ivec2(glm::clamp(uv_of(point), 0.F, 0.99999F) * static_cast<float>(side));
        };
        const glm::ivec2 first = texel_of(glm::min(from, to) - reach);
        const glm::ivec2 last = texel_of(glm::max(from, to) + reach);
        const Vec2 step = size() / static_cast<float>(side);
        const Vec2 corner = point_at(Vec2(0)) + step / 2.F - from;
        const Vec2 run = to - from;
        const Vec2 along = run / (glm::dot(run, run) + 1e-20F);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const Vec2 offset = corner + step * Vec2(x, y);
                const float t = saturate(glm::dot(offset, along));
                visit(x, y, glm::length(offset - run * t), t);
            }
        }
    }
};

inline constexpr float kRibHalfWidth = 0.0058F;

struct Vein {
    std::vector<Vec2> points;  // At least two.
    float half_width;          // At its foot.
    float spacing = 0;         // Of the side veins that leave it. 0 for none.
};

struct BladeShape {
    Window window;
    Grid<float> edge;   // Negative inside. It is exact only near the edge.
    Grid<float> shade;  // Empty if it is even.
    std::vector<Vein> ribs;
    std::vector<Petiole> stalks;

    bool holds(Vec2 point, float depth) const {
        const Vec2 uv = window.uv_of(point);
        return uv == glm::clamp(uv, 0.F, 1.F) && edge.nearest(uv) < -depth;
    }
};

Window window_of(const LeafDesign& design);
// Each `individual` above 0 is a slightly different leaf of the kind.
BladeShape shape_of_design(LeafDesign design, int side, unsigned individual);
// `margin` is a closed line. The shape has no ribs yet.
BladeShape shape_of_margin(std::span<const Vec2> margin, const Window& window, int side);

}  // namespace tw
