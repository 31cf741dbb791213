// A request for one picture, and what the renderer reports about it.
#pragma once

#include "core/scene/camera.h"
#include "core/scene/composition.h"
#include "render/gl/handles.h"

namespace tw {

// What may be given up for speed. The default gives up nothing.
struct Quality {
    int samples = 0;         // A pixel; 0 takes the composition's setting.
    bool draft = false;      // Coarse bark, leaves lit at their corners, and a small shadow map.
    std::size_t leaves = 0;  // The most that a tree shows, enlarged to cover as much; 0 for all.
    float grass = 1;         // The share of blades.

    bool is_finished() const { return *this == Quality(); }
    bool operator==(const Quality&) const = default;
};

struct Shot {
    Composition composition;
    Camera camera;
    gl::Size size{1280, 720};
    bool transparent = false;  // The trees alone, on alpha.
    Quality quality;

    Mat4 to_clip() const { return camera.projection(Vec2(size).x / Vec2(size).y) * camera.view(); }
    // From close by, the sun's shadows are finest in this sphere and coarser away from it.
    std::optional<Sphere> shadow_focus() const {
        constexpr float kNearness = 1.2F;  // In the tree's radii.
        constexpr float kFurthest = 3;     // In metres.
        const Tree* tree = composition.lone_tree();
        if (tree == nullptr || quality.draft || camera.given || camera.orthographic ||
            camera.distance > kNearness * tree->geometry.radius)
            return std::nullopt;
        const float ahead = std::min(0.8F * camera.distance, kFurthest);
        return Sphere{mix(camera.eye(), camera.target, ahead / camera.distance), 0.7F * ahead};
    }
    bool operator==(const Shot&) const = default;
};

// Totals for the latest shot.
struct RenderStats {
    std::size_t triangles = 0;
    std::size_t shadow_triangles = 0;
    std::size_t indices = 0;
    std::size_t bytes_uploaded = 0;
    std::vector<std::size_t> trees_by_lod;  // Of those in view. The last are imposters.
    std::size_t imposters_waiting = 0;
};

}  // namespace tw
