// Answers how far a point is from a mesh, and whether it is inside.
#pragma once

#include <array>
#include <vector>

#include <optional>
#include "core/base/geometry/triangle.h"

namespace tw {

// Of the face over or under a place on the ground. -kHuge if it does not pass there.
float height_of(const Triangle& corners, float x, float z);

// A place on a surface. Its normal is towards the side from which it was found.
struct Contact {
    Vec3 point;
    Vec3 normal;
    float distance;
};

// A bounding volume hierarchy.
class TriangleTree {
public:
    // Needs at least one. A mere sheet has no inside, and is quicker to make.
    explicit TriangleTree(std::vector<Triangle> triangles, bool is_sheet = false);

    const std::vector<Triangle>& triangles() const { return triangles_; }
    const Box& bounds() const { return branches_[0].box; }
    // Whether it surrounds some space, if need be with its holes spanned. Pieces may overlap, and
    // a closed one's faces may point either way.
    bool has_inside() const;
    bool surrounds(Vec3 point) const;

    enum class Holes { spanned, open };
    // Negative inside. With its holes left open, only a closed mesh has an inside.
    float distance(Vec3 point, Holes holes) const;
    // Both are none if there is nothing within reach. `way` is a unit vector.
    std::optional<Contact> nearest(Vec3 point, float reach) const;
    std::optional<Contact> first_hit(Vec3 from, Vec3 way, float reach) const;
    // The greatest height_of() its faces.
    float top_at(float x, float z, std::uint32_t branch = 0) const;

private:
    enum class Rule { winding, parity, open };
    struct Branch {
        Box box;
        std::uint32_t first;  // Triangle, or else the second child. The first child comes next.
        std::uint32_t count;  // 0 if it has children.
        Vec3 area{0};         // The sum of its faces' normals, each as long as the face is large.
    };

    struct Nearest {
        float squared;
        float worthwhile;  // A branch is visited if it may be nearer by this factor on that.
        const Triangle* face = nullptr;
    };

    void split(std::uint32_t index, std::uint32_t first, std::uint32_t count);
    Vec3 sample(int index) const;
    float winding_number(std::uint32_t index, Vec3 point) const;
    bool rays_agree() const;
    bool is_inside_by_ray(Vec3 point, int ray) const;
    int winding_under(std::uint32_t index, Vec3 point, Vec3 way) const;
    void approach(std::uint32_t index, Vec3 point, Nearest& best) const;

    std::vector<Triangle> triangles_;
    std::vector<Branch> branches_;
    Rule rule_ = Rule::winding;
};

}  // namespace tw
