// Lays rings of points on one limb, with the bark's coordinates, and fills the bands between them.
#pragma once

#include "core/wood/fused/host_grain.h"

namespace tw {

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
    Vec2 offset;  // Of all its bark.
    std::optional<HostGrain> host_grain;
    WoodRing ring;  // The latest.

private:
    int index_;
    float wander_;
    std::vector<float> arcs_;
    std::vector<Socket> sockets_;  // Near the ring that is being laid.
};

}  // namespace tw
