#include "core/wood/tubes/bark_options.h"

namespace tw {

BarkOptions bark_options(const Document& document, const Skeleton& tree) {
    // As shares of the tree's size.
    constexpr float kUsualTolerance = 2e-4F;
    constexpr float kLeastRadius = 6e-5F;
    const MeshSettings& mesh = document.mesh;
    return {
        .tolerance = tree.scale * kUsualTolerance / square(mesh.detail * document.lod.density),
        .least_radius = tree.scale * kLeastRadius,
        .collar = mesh.collar,
        .cap_depth = mesh.bottom_cap == BottomCap::pointed ? mesh.cap_steepness : 0,
        .layout = bark_layout(document),
        .twig_radius = document.bark.twig_radius,
        .weather = BarkWeather(document, tree),
    };
}

}  // namespace tw
