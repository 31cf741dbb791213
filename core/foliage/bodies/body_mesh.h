// Solid organs: fruit, cones, fleshy columns, and fleshy leaves and pads.
#pragma once

#include "core/foliage/blade_surface.h"
#include "core/foliage/layer_spec.h"
#include "core/foliage/mesh_draft.h"

namespace tw {

// A fruit, a cone or a column.
void add_body(MeshDraft& draft, const OrganPose& pose, const LayerSpec& layer, Detail detail);
void add_fleshy_leaf(MeshDraft& draft, const OrganPose& pose, const LayerSpec& layer,
                     Detail detail);

// Just inside the rim of a fleshy leaf or pad, at this angle from its tip.
Vec3 rim_of_flesh(const OrganPose& pose, const LayerSpec& layer, float angle);

// The artist's contour with its corners rounded off.
float contour_at(const Organ& organ, float t);

// A woolly cushion with a few spines that splay from it.
struct Areole {
    Vec3 place;
    Vec3 normal;
    float length;
    float age;  // From 0 to 1.
    Key key;
    bool is_on_fruit = false;
    float spine_share = 1;  // Of the usual count.
};
void add_areole(MeshDraft& draft, const Areole& areole, Detail detail);

}  // namespace tw
