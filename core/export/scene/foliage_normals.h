// Normals that have foliage lit as soft masses, in engines that light each card by itself.
#pragma once

#include "core/export/options.h"
#include "core/tree/tree.h"

namespace tw {

// Of the clump or the crown that a point is in.
Vec3 outward_normal(const Tree& tree, FoliageNormals normals, Vec3 point);

// Wood and billboards come back as they are. Foliage is expanded, and each of its triangles faces
// the way that its new normals do.
Part with_foliage_normals(const Tree& tree, const Part& part, FoliageNormals normals, float blend);

}  // namespace tw
