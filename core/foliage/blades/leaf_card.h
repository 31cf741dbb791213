// Makes the leaves' part: one leaf's mesh, and the placements that the season has left.
#pragma once

#include "core/base/geometry/mesh.h"
#include "core/base/geometry/outline.h"
#include "core/document/document.h"
#include "core/structure/skeleton.h"

namespace tw {

// A leaf's mesh lies along z with its upper side towards y, and is scaled by its placement's size.

// Any form but the outline. `proportions` is its width in its lengths, in place of the generator's.
Mesh leaf_card(const Document& document, const Skeleton& tree, std::optional<float> proportions);
Mesh leaf_berry(const Document& document, const Skeleton& tree);

Mesh leaf_outline_mesh(const Document& document, const Skeleton& tree, const Outline& outline,
                       std::optional<float> proportions);

// `model` is of unit length, as load_leaf_mesh() gives it.
Mesh leaf_model_mesh(const Document& document, const Skeleton& tree, Mesh model);

// Shares the skeleton's own placements while none has fallen.
std::shared_ptr<const Buffer<Placement>> leaves_in_season(
    const Document& document, const std::shared_ptr<const Skeleton>& tree);

}  // namespace tw
