// What stands inside a flower's petals.
#pragma once

#include "core/foliage/flowers/flower_frame.h"

namespace tw {

// A pistil, or a daisy's disc.
void add_heart(MeshDraft& draft, const FlowerFrame& flower);

// They are cards, and solid in a close-up.
void add_stamens(MeshDraft& draft, const FlowerFrame& flower);

}  // namespace tw
