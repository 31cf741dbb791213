// Barks that are built up and shed in layers. `count` is the features across a tile, and `marks`
// runs from 0 to 1.
#pragma once

#include "core/texture/bark_patch.h"

namespace tw {

Patch ridged_bark(Vec2 uv, int count, float marks);
Patch scaly_bark(Vec2 uv, int count, float marks);
Patch flaking_bark(Vec2 uv, int count, float marks);
Patch peeling_bark(Vec2 uv, int count, float marks);
Patch mottled_bark(Vec2 uv, int count, float marks);
Patch shaggy_bark(Vec2 uv, int count, float marks);
Patch booted_bark(Vec2 uv, int count, float marks);
Patch spiny_skin(Vec2 uv, int count, float marks);

}  // namespace tw
