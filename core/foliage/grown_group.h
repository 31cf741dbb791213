// One variant of a group of layers: every stalk and organ, before any is meshed.
#pragma once

#include "core/foliage/blade_surface.h"
#include "core/foliage/seat.h"

namespace tw {

struct GrownLayer {
    Skeleton stalks;  // Those of all its copies.
    std::vector<OrganPose> organs;
    Box room;  // What its leaves filled before they turned into a mosaic. Empty if they did not.
};

// A layer's variants go through the order of Vigour. This is a factor on its stalk's length.
inline float stretch_of(const LayerSpec& layer, int variant) {
    constexpr std::array kByVigour{1.F, 0.55F, 1.35F};
    return mix(1.F, kByVigour.at(variant % kByVigour.size()), layer.long_in_sun);
}

// By place in the group. One copy of the layer `first` is grown, with all that it carries.
std::vector<GrownLayer> grow_group(const GroupSpec& group, int variant, int first = 0);

// About as many as its meshes will have, or more, found without growing it.
double most_triangles_of(const GroupSpec& group);

}  // namespace tw
