// Many tiles as one material, and the planes that show them.
#pragma once

#include "core/base/raster/tile.h"

namespace tw {

// Colour with a hard alpha, and normals whose alpha is depth: 0 to 1 spans `depth_reach` either
// way.
class Atlas {
public:
    // Soft edges are for a shader that blends pictures before it tests their alpha.
    enum class Edges { hard, soft };

    Atlas(int columns, int rows, int tile_side, float depth_reach, Edges edges = Edges::hard);

    // `texels` has the tile's side, or twice it. Different tiles may be put from different threads.
    void put(int index, Grid<TileTexel> texels);
    Vec2 uv_of(int index, Vec2 within) const;
    std::shared_ptr<const Texture> occlusion() const;
    Material finish(std::string name, std::optional<LeafOptics> leaf_optics);

private:
    void copy_from_coarser(std::size_t mip, glm::ivec2 start, int width);
    void write_mip(int index, std::size_t mip, const Grid<TileTexel>& texels);

    glm::ivec2 tiles_;
    int tile_side_;
    float depth_reach_;
    Edges edges_;
    Texture colours_{Texels::cut_out, {}};
    Texture normals_{Texels::normals, {}};
    Grid<std::uint8_t> openness_;  // At half size.
};

// Gathers planes into one mesh.
class Quads {
public:
    // The anchors are those of the lower and upper edges.
    void add(const ImagePlane& plane, const Atlas& atlas, int tile, Anchor lower, Anchor upper);
    Part part(PartKind kind, MaterialIndex material, float bundle_depth) const;

private:
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace tw
