// The one closed surface of a tree's thick wood, as quads and a few triangles that share points.
#pragma once

#include "core/wood/bark/bark_layout.h"
#include "core/wood/fused/limb.h"

namespace tw {

struct WoodPoint {
    Vec3 position;
    float radius;  // Of the wood there, or of what its bark is as old as.
    float edge;    // The size of the faces around it.
    Anchor anchor;
    int limb;
    float arc;
    Vec2 uv{0};        // On its own limb.
    float sunk = 0;    // How far it lies in a flute, as a share of the radius.
    float lift = 0;    // In metres, on a ridge or a wrinkle.
    float ridge = 0;   // 1 in the crease where two barks meet.
    float strain = 0;  // 1 all round a union, where the bark is crumpled and shaded.
    float decay = 1;   // How much of a dead limb's decay it shows. Its collar is alive.
    bool is_torn = false;
    // Near a union it may wear its host's bark instead. The share falls from 1 at the rim to 0, and
    // is negative further off.
    Vec2 host_uv{0};
    float host_share = -1;
};

// A point on a seam has one for either side. Its `uv` is on the trunk's sheet.
struct WoodVertex {
    std::uint32_t point;
    Vec2 uv;
};

struct WoodCorner {
    std::uint32_t point;
    std::uint32_t vertex;
};

enum class FaceKind : std::uint8_t { bark, foot, sawn, torn };

struct WoodFace {
    std::array<WoodCorner, 4> corners;  // Counter-clockwise from outside.
    std::uint8_t count;                 // 0 once it has been cut away.
    FaceKind kind = FaceKind::bark;
    int limb = 0;

    std::span<const WoodCorner> used() const { return std::span(corners).first(count); }
};

// A few faces that follow one another, for finding those near a place.
struct FaceRun {
    std::size_t first;
    std::size_t end;
    Box bounds;
};

struct WoodSurface {
    Buffer<WoodPoint> points;
    Buffer<WoodVertex> vertices;
    Buffer<WoodFace> faces;
    std::vector<std::vector<FaceRun>> runs;  // These two are by limb.
    std::vector<Grain> grains;
    int loose_limbs = 0;  // Those that could not be joined, and are closed tubes.

    std::size_t triangle_count() const {
        std::size_t count = 0;
        for (const WoodFace& face : faces) count += std::max(face.count - 2, 0);
        return count;
    }
};

struct RingCorner {
    WoodCorner corner;
    float turn;
};

// In order of their turns. The last is the first point again, a turn further on.
using WoodRing = std::vector<RingCorner>;

inline float turn_of(std::size_t column, std::size_t columns) {
    return static_cast<float>(column) / static_cast<float>(columns);
}

}  // namespace tw
