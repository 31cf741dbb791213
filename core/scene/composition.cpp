#include "core/scene/composition.h"

namespace tw {

Box Composition::bounds() const {
    Box box;
    for (const Planting& planting : plantings) {
        const Box& own = planting.tree->geometry.bounds;
        for (const Transform& transform : *planting.transforms) {
            for (int corner = 0; corner < 8; ++corner)
                box.add(transform.to_world(own.corner(corner)));
        }
    }
    return box;
}

std::shared_ptr<const Panorama> Composition::sky() const {
    const bool is_seen =
        !plantings.empty() && !scene.sky_image.empty() && scene.backdrop != Backdrop::studio;
    return is_seen ? plantings[0].tree->sky : nullptr;
}

Composition compose(const TreePtr& tree) {
    static const auto kAtOrigin = std::make_shared<const std::vector<Transform>>(1);
    const Document& document = tree->document;
    return {{{tree, kAtOrigin}}, document.scene, document.render, document.season};
}

}  // namespace tw
