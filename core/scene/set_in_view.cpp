#include "core/scene/set_in_view.h"

#include "core/scene/scenery.h"

namespace tw {

const Tree* tree_in_its_set(const Composition& composition) {
    const Tree* lone = composition.lone_tree();
    if (lone == nullptr || composition.is_mixed) return nullptr;
    const Vec3 place = composition.plantings[0].transforms->front().position;
    return place.x == 0 && place.z == 0 ? lone : nullptr;
}

Vec3 lift_of(const Composition& composition) {
    return composition.plantings[0].transforms->front().position;
}

Box scenery_bounds(const Composition& composition) {
    const Tree* tree = tree_in_its_set(composition);
    if (tree == nullptr) return {};
    const Box near = tree->geometry.bounds.grown(std::max(0.6F * tree->geometry.radius, 3.F));
    Box box;
    for (const Body& body : tree->environment->bodies) {
        if (is_drawn(body) && body.bounds().overlaps(near))
            box.add(Box{glm::max(body.bounds().lower, near.lower) + lift_of(composition),
                        glm::min(body.bounds().upper, near.upper) + lift_of(composition)});
    }
    return box;
}

}  // namespace tw
