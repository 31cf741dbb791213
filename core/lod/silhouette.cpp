#include "core/lod/silhouette.h"

#include "core/base/jobs.h"
#include "core/lod/billboards.h"
#include "core/lod/raster.h"

namespace tw {
namespace {

constexpr int kCellsASide = 64;
constexpr int kSamplesASide = 7;
constexpr int kMaskSide = kCellsASide * kSamplesASide;

struct CoverMask {
    Grid<std::uint8_t> covered{kMaskSide, kMaskSide};

    bool hides(int x, int y, float /*depth*/) const { return covered.at(x, y) != 0; }
    void plot(const Fragment& fragment) { covered.at(fragment.x, fragment.y) = 1; }
};

void add_view(const Tree& tree, std::span<const Part> parts, std::size_t view, float weight,
              Silhouette& out) {
    ImagePlane plane = plane_around(tree.geometry, Silhouette::kAzimuths[view], 0);
    // Square, and framed about as the camera frames a tree.
    const Vec3 size = tree.geometry.bounds.size();
    plane.half_size = Vec2(0.6F * std::max({size.x, size.y, size.z}));
    Rasteriser rasteriser(plane, kMaskSide);
    CoverMask mask;
    for (const Part& part : parts) {
        const FlatPart flat(part);
        for (std::size_t copy = 0; copy < part.copies(); ++copy)
            rasteriser.draw(flat, copy, *tree.material(part).colour, mask);
    }
    for (int y = 0; y < kMaskSide; ++y) {
        float* row = &out.cells[(view * kCellsASide + y / kSamplesASide) * kCellsASide];
        for (int x = 0; x < kMaskSide; ++x)
            row[x / kSamplesASide] += static_cast<float>(mask.covered.at(x, y)) *
                                      (weight / (kSamplesASide * kSamplesASide));
    }
}

template <class Draw>
Silhouette from_every_side(Draw draw) {
    Silhouette silhouette{
        std::vector<float>(Silhouette::kAzimuths.size() * kCellsASide * kCellsASide)};
    for_each_chunk(Silhouette::kAzimuths.size(), 1,
                   [&](Chunk view) { draw(view.index, silhouette); });
    return silhouette;
}

}  // namespace

Silhouette silhouette_of(const Tree& tree, std::span<const Part> parts) {
    return from_every_side(
        [&](std::size_t view, Silhouette& out) { add_view(tree, parts, view, 1, out); });
}

Silhouette silhouette_of(const Tree& tree, const Billboards& billboards) {
    return from_every_side([&](std::size_t view, Silhouette& out) {
        for (const auto& [index, share] : nearest_bearings(Silhouette::kAzimuths[view]))
            add_view(tree, {&billboards.vertical[index], 1}, view, share, out);
    });
}

SilhouetteMatch match_of(const Silhouette& coarse, const Silhouette& full) {
    // Never quite zero, so that two empty silhouettes are alike.
    Vec4 sums(1e-3F);
    for (std::size_t i = 0; i < full.cells.size(); ++i) {
        const float a = coarse.cells[i];
        const float b = full.cells[i];
        sums += Vec4(std::min(a, b), std::max(a, b), a, b);
    }
    return {sums[0] / sums[1], sums[2] / sums[3]};
}

}  // namespace tw
