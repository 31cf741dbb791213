// The green parts behind a flower's petals.
#pragma once

#include "core/foliage/flowers/flower_frame.h"

namespace tw {

// They wrap the bud, and then fold back.
void add_sepals(MeshDraft& draft, const FlowerFrame& flower);

// The stalk swells into a bowl that holds the heart.
void add_receptacle(MeshDraft& draft, const FlowerFrame& flower);

}  // namespace tw
