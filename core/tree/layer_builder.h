// Makes the parts and materials of a tree's layers, keeping the organs that have not changed.
#pragma once

#include "core/foliage/organ_maker.h"
#include "core/tree/tree.h"

namespace tw {

// It is copied freely: what it holds is shared and never changes.
class LayerBuilder {
public:
    // `afresh` is for when files that the document names may have changed.
    Result<> make_organs(const Document& document, const PrototypeInputs& inputs, bool afresh);
    // After the tree's own, whose leaf material the main layer replaces.
    void list_materials(Tree& tree);

    struct Placed {
        std::vector<Part> in_season;
        std::vector<Part> all_year;  // Everything that the tree ever bears, to frame it by.
    };
    // Each part is in its modelled form. It fills in the tree's specimens. `fused` flags the stems
    // that are part of one surface, and may be empty.
    Result<Placed> place(Tree& tree, std::span<const std::uint8_t> fused) const;

private:
    Part part_of(std::size_t layer, const OrganPiece& piece) const;

    std::vector<std::shared_ptr<const Prototypes>> prototypes_;  // By layer.
    std::vector<std::vector<MaterialIndex>>
        materials_;  // Where each layer's are in the tree's list.
    MaterialIndex twig_bark_ = 0;
};

}  // namespace tw
