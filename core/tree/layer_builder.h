// Makes the materials and parts of a tree's layers.
#pragma once

#include "core/tree/tree.h"

namespace tw {

// Keeps those of the tree's groups that have not changed. If it `may_draft`, one that has been
// edited gets smaller textures. Returns whether any has those.
Result<bool> make_groups(Tree& tree, const Assets& assets, bool is_textured, bool may_draft);
// After the wood's. It also adds what went wrong with the layers' files to the tree's report.
void list_layer_materials(Tree& tree);

// Each is in its modelled form.
struct LayerParts {
    std::vector<Part> in_season;
    std::vector<Part> all_year;  // Everything that the tree ever bears, to frame it by.
};

// `fused` flags the stems that are part of one surface, and may be empty.
Result<LayerParts> place_groups(const Tree& tree, std::span<const std::uint8_t> fused);

// These two have no placements yet.
Part part_of(const Tree& tree, const LayerGroupInTree& group, const Piece& piece);
Part plain_leaf_part(const Tree& tree, const LayerGroupInTree& group);

}  // namespace tw
