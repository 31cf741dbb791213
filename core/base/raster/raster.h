// Draws meshes without OpenGL, so that LODs bake on any thread and come out the same anywhere.
#pragma once

#include <optional>
#include <vector>

#include "core/base/geometry/flat_part.h"
#include "core/base/raster/scan.h"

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

// Whether the alpha there, filtered between texels, passes the test for a cut-out.
[[gnu::always_inline]] inline bool is_solid_at(const Image& image, Vec2 uv) {
    constexpr int kSteps = 256;  // To a texel.
    const auto place_of = [](float share, int size) {
        const auto texels = static_cast<float>(size);
        return static_cast<int>(std::min(std::max(0.F, share * texels - 0.5F), texels - 1.001F) *
                                kSteps);
    };
    const auto x = static_cast<unsigned>(place_of(uv.x, image.width));
    const auto y = static_cast<unsigned>(place_of(uv.y, image.height));
    const Pixel* low = &image.at(static_cast<int>(x / kSteps), static_cast<int>(y / kSteps));
    const Pixel* high = low + (image.height > 1 ? image.width : 0);
    const int right = image.width > 1 ? 1 : 0;
    const auto between = [](unsigned from, unsigned to, unsigned place) {
        return from * (kSteps - place % kSteps) + to * (place % kSteps);
    };
    return between(between(low->alpha, low[right].alpha, x),
                   between(high->alpha, high[right].alpha, x), y) > 255 * kSteps * kSteps / 2;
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
    // Textures are read as if a pixel had `spread` times less area.
    Rasteriser(const ImagePlane& plane, int side, float spread = 1)
        : centre_(plane.centre),
          spread_(spread),
          side_(side),
          to_pixels_(glm::transpose(glm::mat3(
              plane.right * (0.5F * static_cast<float>(side) / plane.half_size.x),
              plane.up * (0.5F * static_cast<float>(side) / plane.half_size.y), plane.normal()))),
          scanner_(side),
          unhidden_(kPixelsAtOnce + side + 1) {}

    // Pixels have their centres at whole numbers.
    Vec3 project(Vec3 point) const {
        const float middle = static_cast<float>(side_ - 1) / 2;
        return to_pixels_ * (point - centre_) + Vec3(middle, middle, 0);
    }

    template <class Canvas>
    [[gnu::flatten]] void draw(const FlatPart& part, const Texture& texture, Canvas& canvas) {
        const Mesh& mesh = part.mesh();
        const bool shows_backs = Canvas::kSeesBacks || part.state().is_two_sided;
        points_.resize(mesh.vertices.size());
        std::size_t waiting = 0;
        std::size_t pose_index = 0;
        for (std::size_t copy = 0; copy < part.copies(); ++copy) {
            // A pose is kept for as long as any of its triangles waits.
            Pose& pose = poses_[pose_index];
            pose = part.pose(copy);
            bool is_waiting = false;
            const glm::mat3 axes = to_pixels_ * glm::mat3_cast(pose.rotation) * pose.size;
            const Vec3 origin = project(pose.position);
            for (std::size_t i = 0; i < points_.size(); ++i)
                points_[i] = origin + axes * mesh.vertices[i].position;
            for (std::size_t i = 0; i < mesh.index_count(); i += 3) {
                const std::array indices{mesh.index(i), mesh.index(i + 1), mesh.index(i + 2)};
                const ScreenTriangle own{points_[indices[0]], points_[indices[1]],
                                         points_[indices[2]]};
                const float area = cross(Vec2(own.b - own.a), Vec2(own.c - own.a));
                triangles_.set(waiting, own);
                faces_[waiting] = {{&mesh.vertices[indices[0]], &mesh.vertices[indices[1]],
                                    &mesh.vertices[indices[2]]},
                                   &pose,
                                   area};
                const bool shows = std::max(area, shows_backs ? -area : 0) >= 1e-9F;
                waiting += shows ? 1 : 0;
                is_waiting |= shows;
                if (waiting == kLanes)
                    fill(std::exchange(waiting, 0), part.state().alpha_test, texture, canvas);
            }
            pose_index = (pose_index + (is_waiting ? 1 : 0)) % kLanes;
        }
        fill(waiting, part.state().alpha_test, texture, canvas);
    }

private:
    static constexpr std::size_t kPixelsAtOnce = 256;

    // Where a triangle came from.
    struct Face {
        std::array<const Vertex*, 3> corners;
        const Pose* pose;
        float area;  // Twice that on the screen.
    };
    // Its texture, from its first corner. Most triangles never need it.
    struct Mapping {
        const Image* mip = nullptr;
        Vec2 uv{0};
        Vec2 along_x{0};
        Vec2 along_y{0};
    };
    struct Covered {
        int x;
        int y;
        int lane;
        float depth;
    };

    // The first with at most four texels to a pixel.
    static const Image& mip_for(const Texture& texture, float uv_area_a_pixel) {
        const float texels = static_cast<float>(texture.mips[0].cells.size()) * uv_area_a_pixel;
        const std::uint32_t exponent = std::bit_cast<std::uint32_t>(std::max(texels, 1.F)) >> 23U;
        return texture.mips[std::min<std::size_t>((exponent - 127) / 2, texture.mips.size() - 1)];
    }

    // Hidden pixels are sifted out first, without a branch.
    template <class Canvas>
    [[gnu::noinline, gnu::flatten]] void fill(std::size_t count, bool is_cut_out,
                                              const Texture& texture, Canvas& canvas) {
        for (Mapping& mapping : mappings_) mapping.mip = nullptr;
        Covered* const unhidden = unhidden_.data();
        std::size_t found = 0;
        const auto plot_found = [&] {
            for (const Covered& pixel : std::span(unhidden, std::exchange(found, 0)))
                plot(pixel, is_cut_out, texture, canvas);
        };
        for (const auto [y, begin, end, lane] : scanner_.scan(triangles_, count, gradients_)) {
            const Gradients own = gradients_[lane];
            const float at_begin =
                own.origin.z + glm::dot(Vec2(begin, y) - Vec2(own.origin), own.depth);
            for (int x = begin; x < end; ++x) {
                const float depth = at_begin + static_cast<float>(x - begin) * own.depth.x;
                unhidden[found] = {x, y, lane, depth};
                found += canvas.hides(x, y, depth) ? 0 : 1;
            }
            if (found > kPixelsAtOnce) plot_found();
        }
        plot_found();
    }

    Mapping mapping_of(int lane, const Texture& texture) const {
        const Gradients own = gradients_[lane];
        const auto& [corners, pose, area] = faces_[lane];
        const Vec2 ab = (corners[1]->uv - corners[0]->uv) * pose->uv_scale;
        const Vec2 ac = (corners[2]->uv - corners[0]->uv) * pose->uv_scale;
        return {&mip_for(texture, std::abs(cross(ab, ac) / (area * spread_))),
                pose->uv(corners[0]->uv), ab * own.to_b.x + ac * own.to_c.x,
                ab * own.to_b.y + ac * own.to_c.y};
    }

    template <class Canvas>
    void plot(const Covered& pixel, bool is_cut_out, const Texture& texture, Canvas& canvas) {
        Mapping& mapping = mappings_[pixel.lane];
        if (mapping.mip == nullptr) mapping = mapping_of(pixel.lane, texture);
        const Gradients own = gradients_[pixel.lane];
        const Vec2 offset = Vec2(pixel.x, pixel.y) - Vec2(own.origin);
        const Vec2 uv = mapping.uv + mapping.along_x * offset.x + mapping.along_y * offset.y;
        if ((is_cut_out && !is_solid_at(*mapping.mip, uv)) ||
            canvas.hides(pixel.x, pixel.y, pixel.depth))
            return;
        const float s = glm::dot(offset, own.to_b);
        const float t = glm::dot(offset, own.to_c);
        const Face& face = faces_[pixel.lane];
        canvas.plot({pixel.x,
                     pixel.y,
                     pixel.depth,
                     uv,
                     *mapping.mip,
                     face.corners,
                     {1 - s - t, s, t},
                     face.pose->rotation});
    }

    Vec3 centre_;
    float spread_;
    int side_;
    glm::mat3 to_pixels_;
    Scanner scanner_;
    std::vector<Covered> unhidden_;
    std::vector<Vec3> points_;
    Lanes<ScreenTriangle> triangles_{};
    Lanes<Gradients> gradients_{};
    std::array<Face, kLanes> faces_{};
    std::array<Pose, kLanes> poses_;
    std::array<Mapping, kLanes> mappings_;
};

}  // namespace tw
