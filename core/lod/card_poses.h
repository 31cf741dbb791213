// Turns and sizes the card of each bundle, so that neighbours together cover what their leaves do
// from every side and from above.
#pragma once

#include "core/base/raster/raster.h"
#include "core/lod/clusters.h"

namespace tw {

struct CardPose {
    Cluster cluster;
    // Its half size is that of the ellipse in which the bundle's leaves lie, seen square on.
    ImagePlane plane;
    Vec2 squeeze;  // What brings that ellipse to the card's own.
    float solid;   // The area that the card's leaves are to cover.
    float depth;   // The share of the bundle's spread that the card flattens.
    Anchor anchor;
};

// A bundle that would fill less of its card than `least_fill` is drawn together.
std::vector<CardPose> pose_cards(const Tree& tree, const CardElements& elements,
                                 std::span<const Cluster> clusters, float least_fill);

}  // namespace tw
