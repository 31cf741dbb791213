#include "core/files/meshes/model_builder.h"

#include "core/base/geometry/outline.h"
#include "core/base/geometry/simplify.h"
#include "core/base/text.h"

namespace tw {
namespace {

// It is its own inverse.
Vec3 to_leaf_axes(Vec3 v) {
    return {-v.x, v.z, v.y};
}

}  // namespace

Result<std::uint32_t> ModelBuilder::add_point(Vec3 position, std::optional<Vec3> normal,
                                              std::optional<Vec2> uv, Colour tint) {
    constexpr float kLargest = 1e15F;
    for (const Vec3 numbers : {position, normal.value_or(Vec3(0)), Vec3(uv.value_or(Vec2(0)), 0)}) {
        if (!glm::all(glm::lessThan(glm::abs(numbers), Vec3(kLargest))))
            return fail("a vertex, normal or texture coordinate is not a number");
    }
    points_.push_back({to_leaf_axes(position), to_leaf_axes(normal.value_or(Vec3(0))),
                       normal.has_value(), uv, tint});
    is_tinted_ = is_tinted_ || tint != kUntinted;
    box_.add(points_.back().position);
    return static_cast<std::uint32_t>(points_.size() - 1);
}

Result<> ModelBuilder::add_face(std::span<const std::uint32_t> face, int material) {
    constexpr std::size_t kMostCorners = 256;
    if (face.size() > kMostCorners) return fail("a face has more than {} corners", kMostCorners);
    Vec3 facing(0);
    for (std::size_t i = 0; i < face.size(); ++i) {
        facing +=
            glm::cross(points_[face[i]].position, points_[face[(i + 1) % face.size()]].position);
    }
    for (const std::uint32_t vertex : face) {
        if (!points_[vertex].has_normal) points_[vertex].normal += facing;
    }
    if (face.size() == 3) {
        indices_.insert(indices_.end(), {face[2], face[0], face[1]});
    } else {
        const Vec3 normal = normalize_or(facing, kUp);
        const Vec3 x = perpendicular(normal);
        std::vector<Vec2> flat(face.size());
        std::ranges::transform(face, flat.begin(), [&](std::uint32_t vertex) {
            return Vec2(glm::dot(points_[vertex].position, x),
                        glm::dot(points_[vertex].position, glm::cross(normal, x)));
        });
        // The libraries' own triangulations get concave faces wrong.
        for (const std::uint32_t corner : triangulate(std::move(flat)))
            indices_.push_back(face[corner]);
    }
    material_of_.resize(indices_.size() / 3, material);
    if (material_of_.size() > most_triangles_)
        return fail("it is past the limit of {} triangles", with_commas(most_triangles_));
    return {};
}

std::vector<Triangle> ModelBuilder::triangles() const {
    std::vector<Triangle> all(indices_.size() / 3);
    for (std::size_t i = 0; i < indices_.size(); ++i)
        all[i / 3][i % 3] = to_leaf_axes(points_[indices_[i]].position);
    return all;
}

std::map<int, Mesh> ModelBuilder::surfaces(const glm::mat3& placing) const {
    std::map<int, std::vector<std::uint32_t>> corners;
    for (std::size_t face = 0; face < material_of_.size(); ++face) {
        std::vector<std::uint32_t>& own = corners[material_of_[face]];
        own.insert(own.end(), &indices_[3 * face], &indices_[3 * face] + 3);
    }
    Mesh whole;
    whole.vertices.resize(points_.size());
    std::ranges::transform(points_, whole.vertices.begin(), [&](const Point& point) {
        const Vec3 normal = normalize_or(placing * to_leaf_axes(point.normal), kUp);
        const Colour tint = point.tint;
        return Vertex{placing * to_leaf_axes(point.position),
                      point.has_normal ? pack(normal) : PackedVector(),
                      pack(Vec3(tint.r, tint.g, tint.b) / 255.F), point.uv.value_or(Vec2(0)), 0};
    });
    std::map<int, Mesh> all;
    for (auto& [material, own] : corners) all[material] = part_of_mesh(whole, std::move(own));
    return all;
}

Result<Model> ModelBuilder::model() const {
    const float longest = std::max({box_.size().x, box_.size().y, box_.size().z});
    if (longest < 1e-12F) return fail("its vertices are all at one point");
    if (glm::length(box_.centre()) > 1000 * longest)
        return fail("it lies over 1,000 times its size from its origin, by which it would hang");
    std::vector<Vertex> vertices;
    for (const Point& point : points_) {
        const Vec3 within = (point.position - box_.lower) / glm::max(box_.size(), longest * 1e-6F);
        const Vec3 normal = normalize_or(point.normal, kUp);
        const Vec2 uv = point.uv.value_or(Vec2(1 - within.x, within.z));
        vertices.push_back(
            {point.position / longest, pack(normal), pack(perpendicular(normal)), uv, 0});
    }
    return Model{Mesh(vertices, indices_), material_of_, materials, warnings};
}

}  // namespace tw
