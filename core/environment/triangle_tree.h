// Answers how far a point is from a mesh, and whether it is inside.
#pragma once

#include <array>
#include <vector>

#include "core/base/math.h"

namespace tw {

using Triangle = std::array<Vec3, 3>;

// A bounding volume hierarchy.
class TriangleTree {
public:
    // Needs at least one.
    explicit TriangleTree(std::vector<Triangle> triangles);

    const std::vector<Triangle>& triangles() const { return triangles_; }
    const Box& bounds() const { return branches_[0].box; }
    // Whether it has an inside. Pieces may overlap, and faces may point either way.
    bool is_closed() const { return rule_ != Rule::open; }
    // Negative inside.
    float distance(Vec3 point) const;

private:
    enum class Rule { winding, parity, open };
    struct Branch {
        Box box;
        std::uint32_t first;  // Triangle, or else the second child. The first child comes next.
        std::uint32_t count;  // 0 if it has children.
    };

    void split(std::uint32_t first, std::uint32_t count);
    bool rays_agree() const;
    bool is_inside_by_ray(Vec3 point, int ray) const;
    int winding_under(std::uint32_t index, Vec3 point, Vec3 way) const;
    void approach(std::uint32_t index, Vec3 point, float& least_squared) const;

    std::vector<Triangle> triangles_;
    std::vector<Branch> branches_;
    Rule rule_ = Rule::winding;
};

}  // namespace tw
