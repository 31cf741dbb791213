// Cluster cards: two crossed quads for each bundle of twigs and leaves, and their atlas.
#pragma once

#include <optional>

#include "core/lod/clusters.h"

namespace tw {

inline constexpr std::size_t kTrianglesACluster = 4;

class Cards {
public:
    // Without `atlas_side` nothing is baked.
    Cards(const Tree& tree, std::span<const Part> organs, std::span<const Cluster> clusters,
          std::optional<int> atlas_side, const std::stop_token& stop);

    // Every card is `scale` times its true size.
    Part part(float scale, MaterialIndex material) const;
    const Material& material() const { return material_; }

    struct Card {
        ImagePlane plane;
        const Cluster* cluster;
        Anchor anchor;
        int tile = 0;
    };

private:
    std::vector<Card> cards_;
    Atlas atlas_;
    Material material_{.name = "cluster_leaves", .is_baked = true};
};

}  // namespace tw
