#include "core/scene/scenery.h"

namespace tw {

Transform place_of_companion(const Tree& tree, std::size_t index) {
    const Companion& companion = tree.document.companions[index];
    return {companion.position - tree.environment->origin, companion.scale,
            glm::angleAxis(companion.turn * kDegree, kUp)};
}

Composition with_companions(Composition composition) {
    const Tree& tree = *composition.plantings[0].tree;
    for (std::size_t index = 0; index < tree.companions.size(); ++index) {
        if (!tree.companions[index]) continue;
        composition.plantings.push_back(
            {tree.companions[index],
             std::make_shared<std::vector<Transform>>(1, place_of_companion(tree, index))});
    }
    return composition;
}

Box bounds_to_frame(const Tree& tree) {
    constexpr float kAround = 0.25F;  // Of the plant's radius.
    const Box& own = tree.geometry.bounds;
    Box near = own.grown(kAround * own.radius());
    near.lower.y = std::max(own.lower.y - own.radius(), tree.environment->set.level);
    Box box = own;
    for (const Body& body : tree.environment->bodies) {
        if (body.shape().is_touched() && is_drawn(body) && body.bounds().overlaps(near))
            box.add(Box{glm::max(body.bounds().lower, near.lower),
                        glm::min(body.bounds().upper, near.upper)});
    }
    for (std::size_t index = 0; index < tree.companions.size(); ++index) {
        for (int corner = 0; corner < 8 && tree.companions[index]; ++corner) {
            Transform place = place_of_companion(tree, index);
            place.rotation = Quat(1, 0, 0, 0);
            box.add(place.to_world(tree.companions[index]->geometry.bounds.corner(corner)));
        }
    }
    return box;
}

}  // namespace tw
