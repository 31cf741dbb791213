// Gives the bark at any place on a limb. The tiles are laid in patches, each from a random part of
// its tile, so nothing repeats and the pattern keeps its size as the limb tapers.
#pragma once

#include "core/wood/bark/bark_materials.h"
#include "core/wood/fused/scars.h"
#include "core/wood/fused/surface.h"

namespace tw {

// What changes slowly over the wood. It is found at each point, and interpolated between them.
struct BarkHistory {
    Vec4 layers;   // How far it has gone to foot, upper and young bark, and to bare dead wood.
    Vec4 weather;  // Moss, lichen, the bark's tone, and the depth of its furrows in metres.
};

struct BarkTexel {
    Vec3 colour;
    float height;  // In metres above the smooth surface.
    float roughness;
};

struct BarkSpot {
    BarkHistory history;
    Vec3 position;  // Before any scar has moved it.
    Vec2 grain;     // Its place on its limb.
    Vec2 host_grain;
    float host_share;
};

class BarkBrush {
public:
    BarkBrush(const Document& document, const BarkTiles& tiles, std::span<const Limb> limbs,
              float tree_height);

    BarkHistory history_at(const WoodPoint& point, Vec3 normal) const;
    // The same place, with the grain drawn aside to flow round the limb's sockets.
    Vec2 flowed(int limb, Vec2 place) const;

    // The tiles' mips for texels of one size.
    struct Mips {
        const BarkTile::Mip* main;
        const BarkTile::Mip* young;
        const BarkTile::Mip* weathering;
        const BarkTile::Mip* foot;
        const BarkTile::Mip* upper;
        const BarkTile::Mip* roughness;
    };
    Mips mips_for(float texel) const;

    // `host` is -1 away from a union. `scars` are those nearby.
    BarkTexel bark_at(const Mips& mips, int limb, int host, const BarkSpot& spot,
                      std::span<const Scar* const> scars) const;
    // `place` is in metres from the pith.
    BarkTexel end_at(const Mips& mips, int limb, Vec2 place) const;

private:
    struct PatchRow {
        float arc;  // Of its middle.
        float count;
        Vec2 tiles;                 // In one turn, and in one metre.
        std::vector<Vec2> offsets;  // Into the tile, for each patch and then the first again.
        float tiles_a_patch = 0;
    };
    struct Patches;
    struct Pattern {
        Vec4 bark;
        Vec4 noises;
        float roughness;
    };

    BarkTexel blended_bark(const Mips& mips, int limb, int host, const BarkSpot& spot,
                           std::span<const Scar* const> scars) const;
    void find_patches(int limb, Vec2 grain, Patches& patches) const;
    Pattern pattern_at(const Mips& mips, int limb, Vec2 grain, Vec4 layers) const;

    Wood wood_;
    BarkLook look_;
    const BarkTiles& tiles_;
    std::span<const Limb> limbs_;
    float tree_height_;
    float bole_;
    bool is_regular_;                          // Its rings or ribs must line up.
    std::vector<std::vector<PatchRow>> rows_;  // By limb, at even steps.
    std::vector<float> rows_a_metre_;
};

}  // namespace tw
