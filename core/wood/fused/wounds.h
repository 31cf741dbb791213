// The colours of wood where its bark has gone. `noises` are those of BarkTiles::weathering.
#pragma once

#include "core/wood/fused/scars.h"

namespace tw {

Vec3 dead_wood_colour(Vec4 noises);

// Both give a colour and a height about 0. `place` is from the pith, in radii.
Vec4 sawn_wood(Vec2 place, Vec4 noises, Vec3 bark);
Vec4 torn_wood(Vec2 place, Vec4 noises, bool is_dead);

// Changes the bark at a point, if the scar reaches it.
void paint_wound(const Scar& scar, Vec3 point, Vec4 noises, Vec3 mean_bark, Vec3& colour,
                 float& height);

}  // namespace tw
