// The changes that an artist makes to a tree's list of layers.
#pragma once

#include "core/document/document.h"
#include "core/document/explore/ready_layers.h"

namespace tw {

// The group comes last, with seeds and names of its own. Green shoots on the tree take the place of
// plain leaves, and keep their look.
Document with_group(Document document, LayerGroup group, int on = kTheWood);
// A climber has far more levels than a tree, and is leafy all along its stems.
void fit_to_climber(OnWood& wood);
// The layer and all that grows on it, to be added elsewhere.
LayerGroup taken_from(Layers layers, int index);
// Both take all that grows on the layer too. The copy comes last.
Document with_copy_of(Document document, int index);
Document without_layer(Document document, int index);

}  // namespace tw
