// One picture of part of a tree, with its normals and depths.
#pragma once

#include "core/base/raster/raster.h"

namespace tw {

struct TileTexel {
    Vec3 colour{0};  // Linear and unlit.
    Vec3 normal{0};  // In the plane's axes, and on its near side.
    float depth = 0;
    float cover = 0;
    float openness = 1;  // To the sky, among what is in the picture.
};

class Tile {
public:
    Tile(const ImagePlane& plane, int side)
        : plane_(plane),
          rasteriser_(plane, side),
          texels_(side, side),
          nearest_(side, side, -kHuge) {}

    void draw(const FlatPart& part, const Material& material) {
        underside_ = material.underside;
        rasteriser_.draw(part, *material.colour, *this);
    }
    // A round stem between two centres, each with its radius. Of those thinner than a texel, a
    // share is drawn one texel wide, by `random`.
    void draw_stem(Vec4 from, Vec4 to, Vec3 colour, float random);

    const Grid<TileTexel>& texels() const { return texels_; }
    Grid<TileTexel> take_texels() { return std::move(texels_); }

    // For the rasteriser.
    static constexpr bool kSeesBacks = false;
    bool hides(int x, int y, float depth) const { return nearest_.at(x, y) >= depth; }
    void plot(const Fragment& fragment);

private:
    friend class OppositeTiles;

    ImagePlane plane_;
    Rasteriser rasteriser_;
    Grid<TileTexel> texels_;
    Grid<float> nearest_;  // The texels' depths again, where they fit in the cache.
    float underside_ = 0;  // Of the material that is being drawn.
};

// The pictures from in front and from behind cover the same pixels, so one pass draws both.
class OppositeTiles {
public:
    OppositeTiles(const ImagePlane& plane, int side)
        : front(plane, side),
          back({plane.centre, -plane.right, plane.up, plane.half_size}, side),
          last_(side - 1) {}

    void draw(const FlatPart& part, const Material& material) {
        front.underside_ = back.underside_ = material.underside;
        front.rasteriser_.draw(part, *material.colour, *this);
    }

    // For the rasteriser.
    static constexpr bool kSeesBacks = true;
    bool hides(int x, int y, float depth) const {
        return std::min(front.nearest_.at(x, y) - depth, back.nearest_.at(last_ - x, y) + depth) >=
               0;
    }
    void plot(Fragment fragment);

    Tile front;
    Tile back;

private:
    int last_;
};

// Colours, normals and depths are weighted by cover.
Grid<TileTexel> half_of(const Grid<TileTexel>& texels);

// For a picture as a Tile draws it. Lowers each texel's openness by what lies near it and more than
// `step` metres in front.
void add_contact_shade(Grid<TileTexel>& picture, float step);

}  // namespace tw
