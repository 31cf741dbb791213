// Draws meshes without OpenGL, so that LODs bake on any thread and come out the same anywhere.
#pragma once

#include <optional>
#include <vector>

#include "core/geometry/flat_part.h"

namespace tw {

// A rectangle in space, seen square on from the side that its normal points to.
struct ImagePlane {
    Vec3 centre;
    Vec3 right;  // Both of unit length.
    Vec3 up;
    Vec2 half_size;

    Vec3 normal() const { return glm::cross(right, up); }
    Vec3 to_own_axes(Vec3 v) const {
        return {glm::dot(v, right), glm::dot(v, up), glm::dot(v, normal())};
    }
    Vec3 point_at(Vec2 uv) const {
        const Vec2 offset = (2.F * uv - 1.F) * half_size;
        return centre + right * offset.x + up * offset.y;
    }
};

// Holds the whole tree as a camera at these angles, in degrees, would see it from far away.
ImagePlane plane_around(const Geometry& geometry, float azimuth, float elevation);

// Filtered between texels.
[[gnu::always_inline]] inline float alpha_at(const Image& image, Vec2 uv) {
    const Vec2 place = uv * Vec2(image.width, image.height) + 0.5F;
    const glm::ivec2 next(place);
    const Vec2 t = place - Vec2(next);
    const glm::ivec2 last(image.width - 1, image.height - 1);
    const glm::ivec2 low = glm::clamp(next - 1, glm::ivec2(0), last);
    const glm::ivec2 high = glm::clamp(next, glm::ivec2(0), last);
    const auto row = [&](int y) {
        return mix(to_unit(image.at(low.x, y).alpha), to_unit(image.at(high.x, y).alpha), t.x);
    };
    return mix(row(low.y), row(high.y), t.y);
}

// One covered pixel. Its depth is in metres in front of the plane.
struct Fragment {
    int x;
    int y;
    float depth;
    Vec2 uv;
    const Image& texture;  // The mip that suits its size.
    const std::array<const Vertex*, 3>& corners;
    Vec3 weights;
    const Quat& rotation;

    Vec3 normal() const {
        Vec3 sum(0);
        for (int i = 0; i < 3; ++i)
            sum += weights[i] *
                   Vec3(corners[i]->normal[0], corners[i]->normal[1], corners[i]->normal[2]);
        return rotation * normalize_or(sum, kUp);
    }
};

// A canvas has `bool hides(x, y, depth)` and `void plot(const Fragment&)`. Its `kSeesBacks` says
// whether it wants the triangles that face away too.
class Rasteriser {
public:
    Rasteriser(const ImagePlane& plane, int side)
        : centre_(plane.centre),
          side_(side),
          to_pixels_(glm::transpose(glm::mat3(
              plane.right * (0.5F * static_cast<float>(side) / plane.half_size.x),
              plane.up * (0.5F * static_cast<float>(side) / plane.half_size.y), plane.normal()))),
          runs_(side) {}

    // Pixels have their centres at whole numbers.
    Vec3 project(Vec3 point) const {
        const float middle = static_cast<float>(side_ - 1) / 2;
        return to_pixels_ * (point - centre_) + Vec3(middle, middle, 0);
    }

    // One copy of the part's mesh.
    template <class Canvas>
    [[gnu::flatten]] void draw(const FlatPart& part, std::size_t copy, const Texture& texture,
                               Canvas& canvas) {
        const Mesh& mesh = part.mesh();
        const Pose pose = part.pose(copy);
        const glm::mat3 axes = to_pixels_ * glm::mat3_cast(pose.rotation) * pose.size;
        const Vec3 origin = project(pose.position);
        points_.resize(mesh.vertices.size());
        for (std::size_t i = 0; i < points_.size(); ++i)
            points_[i] = origin + axes * mesh.vertices[i].position;
        for (std::size_t i = 0; i < mesh.index_count(); i += 3)
            draw_triangle(part, {mesh.index(i), mesh.index(i + 1), mesh.index(i + 2)}, pose,
                          texture, canvas);
    }

private:
    struct Run {
        int y;
        int begin;
        int end;
    };

    static float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

    // The first pixel whose centre is not before `place`, or one past the last.
    int pixel_from(float place) const {
        const auto side = static_cast<float>(side_);
        return side_ - static_cast<int>(side - std::min(std::max(0.F, place), side));
    }

    // Lists the rows in which a triangle covers any pixel, and returns how many there are. Most
    // triangles are slivers that cover none, and no processor could predict which.
    std::size_t scan(Vec2 a, Vec2 b, Vec2 c) {
        const std::array corners{a, b, c};
        const int ab = a.y > b.y ? 1 : 0;
        const int bc = b.y > c.y ? 1 : 0;
        const int ac = a.y > c.y ? 1 : 0;
        std::array<Vec2, 3> sorted;
        sorted[ab + ac] = corners[0];
        sorted[1 - ab + bc] = corners[1];
        sorted[2 - ac - bc] = corners[2];
        const auto slope = [](Vec2 from, Vec2 to) {
            return (to.x - from.x) / std::max(to.y - from.y, 1e-12F);
        };
        const float long_slope = slope(sorted[0], sorted[2]);
        const std::array short_slopes{slope(sorted[0], sorted[1]), slope(sorted[1], sorted[2])};
        std::size_t count = 0;
        for (int y = pixel_from(sorted[0].y), end = pixel_from(sorted[2].y); y < end; ++y) {
            const auto level = static_cast<float>(y);
            const int edge = level < sorted[1].y ? 0 : 1;
            const float one = sorted[0].x + (level - sorted[0].y) * long_slope;
            const float other = sorted[edge].x + (level - sorted[edge].y) * short_slopes[edge];
            const Run run{y, pixel_from(std::min(one, other)), pixel_from(std::max(one, other))};
            runs_[count] = run;
            count += run.begin < run.end ? 1 : 0;
        }
        return count;
    }

    static const Image& mip_for(const Texture& texture, float uv_area_a_pixel) {
        std::size_t mip = 0;
        while (mip + 1 < texture.mips.size() &&
               static_cast<float>(texture.mips[mip].cells.size()) * uv_area_a_pixel > 4)
            ++mip;
        return texture.mips[mip];
    }

    template <class Canvas>
    void draw_triangle(const FlatPart& part, std::array<std::uint32_t, 3> indices, const Pose& pose,
                       const Texture& texture, Canvas& canvas) {
        const Vec3 a = points_[indices[0]];
        const Vec3 b = points_[indices[1]];
        const Vec3 c = points_[indices[2]];
        const float area = cross(b - a, c - a);
        if ((Canvas::kSeesBacks || part.state().is_two_sided ? std::abs(area) : area) < 1e-9F)
            return;

        const std::span<const Run> runs(runs_.data(), scan(a, b, c));
        if (runs.empty()) return;

        const Buffer<Vertex>& vertices = part.mesh().vertices;
        const std::array corners{&vertices[indices[0]], &vertices[indices[1]],
                                 &vertices[indices[2]]};
        const Vec2 uv_a = pose.uv(corners[0]->uv);
        const Vec2 uv_ab = pose.uv(corners[1]->uv) - uv_a;
        const Vec2 uv_ac = pose.uv(corners[2]->uv) - uv_a;
        const Vec2 to_b = Vec2(c.y - a.y, a.x - c.x) / area;
        const Vec2 to_c = Vec2(a.y - b.y, b.x - a.x) / area;
        const Image* image = nullptr;
        for (const auto [y, begin, end] : runs) {
            for (int x = begin; x < end; ++x) {
                const Vec2 offset = Vec2(x, y) - Vec2(a);
                const float s = glm::dot(offset, to_b);
                const float t = glm::dot(offset, to_c);

                const float depth = a.z + s * (b.z - a.z) + t * (c.z - a.z);
                if (canvas.hides(x, y, depth)) continue;
                if (image == nullptr)
                    image = &mip_for(texture, std::abs(cross(uv_ab, uv_ac) / area));
                const Vec2 uv = uv_a + s * uv_ab + t * uv_ac;
                if (part.state().alpha_test && alpha_at(*image, uv) <= 0.5F) continue;
                canvas.plot({x, y, depth, uv, *image, corners, {1 - s - t, s, t}, pose.rotation});
            }
        }
    }

    Vec3 centre_;
    int side_;
    glm::mat3 to_pixels_;
    std::vector<Vec3> points_;
    std::vector<Run> runs_;
};

}  // namespace tw
