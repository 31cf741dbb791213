// Lays rings of points on one limb, with the bark's coordinates, and fills the bands between them.
#pragma once

#include "core/wood/bark/bark_layout.h"
#include "core/wood/fused/surface.h"

namespace tw {

// By how much a limb's bark is shifted near its foot, to run on from its host's.
struct GrainDrift {
    Vec2 offset{0};  // Of the whole limb.
    std::vector<Vec3>
        shifts;        // At even turns from 0 to 1: a shift, and the arc from which it fades.
    float length = 0;  // Over which it fades.
};

class RingLayer {
public:
    RingLayer(const Limb& own, int index, const BarkLayout& layout, WoodSurface& onto);

    Vec2 uv_at(const Section& section, Vec2 place) const;
    std::uint32_t add_point(Vec3 position, const Section& section, float edge);
    RingCorner add_corner(std::uint32_t point, float turn, Vec2 uv);
    void add_face(const WoodFace& face);

    // `arcs` has one for each column.
    WoodRing ring_at(std::span<const float> arcs, float edge);
    WoodRing ring_at(std::size_t columns, float arc, float edge);
    // Fills the band between the last ring and this one: with quads wherever their columns agree.
    void advance(WoodRing next, FaceKind kind = FaceKind::bark);

    const Limb& limb;
    WoodSurface& surface;
    Grain grain;
    GrainDrift drift;
    WoodRing ring;  // The latest.

private:
    int index_;
    float wander_;
    std::vector<float> arcs_;
    std::vector<Socket> sockets_;  // Near the ring that is being laid.
};

}  // namespace tw
