// A leaf as a union of simple blades. Its base is the origin, and its tip is near (0, 1).
#pragma once

#include <vector>

#include "core/document/looks.h"

namespace tw {

inline Vec2 right_of(Vec2 direction) {
    return {direction.y, -direction.x};
}

// From 0 in a notch to 1 at the point of a tooth. There is one to each whole number.
inline float tooth_at(float along) {
    constexpr float kPoint = 0.78F;
    const float t = glm::fract(along);
    return std::min(t / kPoint * (1.3F - 0.3F * t / kPoint), (1 - t) / (1 - kPoint));
}

// A whole simple leaf, or one lobe, leaflet, needle or petal.
struct Blade {
    Vec2 origin{0};
    float angle = 0;  // Radians clockwise from straight up.
    float length = 1;
    float half_width = 0.3F;
    float widest = 0.45F;     // How far along it is widest.
    float base_power = 0.7F;  // Both: 0.5 is round, 1 is pointed, and more is drawn out.
    float tip_power = 0.9F;
    float notch = 0;       // How far the base sweeps back on either side, in lengths.
    float shoulders = -1;  // If not negative, the edges are straight, and parallel for this long.
    int teeth = 0;
    int side_veins = 0;
    float midrib = 1;  // Its weight; 0 for none.
    float shade = 1;

    Vec2 direction() const { return {std::sin(angle), std::cos(angle)}; }
    // At `t` from base to tip.
    float half_width_at(float t) const;
};

struct Petiole {
    Vec2 from;
    Vec2 to;
    float half_width;
    bool woody;
};

inline constexpr float kPetioleHalfWidth = 0.0075F;

struct LeafDesign {
    std::vector<Blade> blades;
    std::vector<Petiole> stalks;
    float webbing = 0;  // The distance over which blades run together.
    float tooth_depth = 0;
    float unevenness = 1;  // How much one leaf's blades differ in length from another's.
};

LeafDesign design_leaf(const LeafLook& look);

}  // namespace tw
