// The layers that an artist starts from, and the changes that can be made to a tree's list of them.
#pragma once

#include "core/document/document.h"

namespace tw {

std::span<const Layer> ready_layers();

// The main layer, with the sizes that the document's leaf gives it.
Layer with_documents_leaf(const Document& document, Layer layer);

// It gets a seed of its own. If it becomes the main layer, the document's leaf takes its sizes.
Document with_layer(Document document, Layer layer);
// The copy comes last. That of the main layer takes the leaf's size, shape, image and colours.
Document with_copy_of_layer(const Document& document, int index);

}  // namespace tw
