// A flower's stamens and style.
#pragma once

#include "core/base/key.h"
#include "core/foliage/mesh_draft.h"

namespace tw {

struct Androecium {
    Vec3 foot;
    Vec3 axis;
    Vec3 up;       // Square to the axis.
    float size;    // Of its flower. These three are in metres.
    float length;  // Of a filament.
    float radius;  // Of the ring that they stand on. At 0 they gather in a column.
    int petals;
    bool is_in_tube;
    Key draws;
};

// They are cards, and solid in a close-up.
void add_stamens(MeshDraft& draft, const Androecium& own, Detail detail);

}  // namespace tw
