// Where on a skeleton a layer's organs go.
#pragma once

#include "core/document/document.h"
#include "core/document/layers.h"
#include "core/structure/environment/environment.h"
#include "core/structure/skeleton.h"

namespace tw {

// `index` is the layer's place in its document. The stems before `first` are left out.

// No fewer than place_organs() would give, found without placing any.
std::size_t most_placements(const Skeleton& tree, const Layer& layer, int index,
                            std::size_t first = 0);

// Before any has been lost to shade. A place on one stem depends on no other stem.
Buffer<Placement> place_organs(const Skeleton& tree, const Layer& layer, int index,
                               std::size_t first = 0);

// The main layer of a tree that fills a volume grows at every height.
Layer layer_as_placed(const Document& document, const Environment& around, int index);

}  // namespace tw
