// How much of the sky is seen from each part of the space in and around a crown.
#pragma once

#include <array>
#include <vector>

#include "core/base/geometry/part.h"
#include "core/structure/skeleton.h"

namespace tw {

struct Blob {
    Vec2 centre;  // On the ground.
    float radius;
    float darkness;
};

struct Occlusion {
    static constexpr int kSide = 36;

    Box box;
    // X runs fastest, then Y. Each holds the mean share of the sky that is seen, the share
    // overhead, and how much more is seen towards +X and +Z than away (0.5 is as much).
    std::vector<std::array<std::uint8_t, 4>> cells;
    std::vector<Blob> blobs;  // The same shade, as round shadows under trunks and foliage.

    // The mean share of the sky that is seen from a point.
    float openness_at(Vec3 point) const {
        const glm::ivec3 cell =
            glm::clamp((point - box.lower) / box.size() * float{kSide}, 0.F, kSide - 1.F);
        return static_cast<float>(cells[cell.x + kSide * (cell.y + kSide * cell.z)][0]) / 255;
    }
    // The same, blended between cells.
    float smooth_openness_at(Vec3 point) const;
    // What to multiply a colour by, for a renderer that knows nothing of this shade.
    float brightness_at(Vec3 point) const {
        return mix(0.3F, 1.F, smoothstep(0.05F, 0.65F, smooth_openness_at(point)));
    }
};

// Of organs alone. Each list comes with the area that one of size 1 covers.
Occlusion shade_among(std::span<const std::pair<const Buffer<Placement>*, float>> organs,
                      const Box& bounds);

Occlusion measure_occlusion(const Skeleton& tree, std::span<const Part> parts, const Box& bounds,
                            std::span<const Material> materials);

}  // namespace tw
