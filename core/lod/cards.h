// Cards: one flat polygon for each bundle of leaves, wearing one of a few shared pictures.
#pragma once

#include "core/lod/branchlets.h"

namespace tw {

class Cards {
public:
    Cards(const Tree& tree, const CardElements& elements, std::span<const Cluster> clusters,
          BranchletPress::Options options, const std::stop_token& stop);

    // Each card is stretched by these: the first level, and the second upward.
    Part part(Vec2 scales, MaterialIndex material) const;
    const Material& material() const { return material_; }

    // As many triangles as those would have, with nothing baked.
    static Part planned(std::size_t cards, int corners, MaterialIndex material);

private:
    struct Picture {
        CardPose model;
        Branchlet branchlet;
    };

    std::vector<CardPose> poses_;
    std::vector<int> picture_of_;  // By card.
    std::vector<Picture> pictures_;
    int columns_ = 1;
    Material material_;
};

inline constexpr const char* kCardMaterial = "cluster_leaves";

}  // namespace tw
