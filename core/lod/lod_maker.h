// One lower LOD from the full tree: shares its budget out among wood, slivers and cards.
#pragma once

#include <optional>
#include <stop_token>
#include "core/lod/card_elements.h"
#include "core/lod/coarse_bark.h"
#include "core/lod/silhouette.h"

namespace tw {

class Cards;

class LodMaker {
public:
    // The materials that it bakes are added to `tree`. LODs are matched to the outline of
    // `subject`.
    LodMaker(Tree& tree, std::span<const Part> subject, std::stop_token stop);

    // Without `atlas_side` it is planned but not baked.
    Lod make(std::size_t budget, std::optional<int> atlas_side);

private:
    std::vector<Part> lightened(std::size_t budget) const;
    std::vector<Part> wood_within(std::size_t budget, float leafiness);
    void add_cards(std::size_t triangles, std::size_t budget, std::optional<int> atlas_side,
                   Lod& detail);
    void match_cover(const Cards& cards, Lod& detail);

    Tree& tree_;
    std::span<const Part> subject_;
    std::stop_token stop_;
    CoarseBark bark_;
    CardElements elements_;
    float leafiness_;  // The organs' share of what the whole tree covers.
    Silhouette full_;  // Sparse, and drawn when it is first needed.
};

}  // namespace tw
