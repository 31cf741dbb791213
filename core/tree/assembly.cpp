#include "core/tree/assembly.h"

#include "core/foliage/blades/leaf_card.h"

namespace tw {

Part leaf_part(const Tree& tree, const Mesh* model) {
    const Document& document = tree.document;
    Part part{PartKind::organs, tree.roles.leaves, kCutOutState, nullptr,
              leaves_in_season(document, tree.skeleton)};
    if (model != nullptr) {
        part.mesh = std::make_shared<Mesh>(leaf_model_mesh(document, *tree.skeleton, *model));
        part.is_modelled = true;
    } else if (document.leaf.form == LeafForm::berry) {
        part.mesh = std::make_shared<Mesh>(leaf_berry(document, *tree.skeleton));
        part.is_modelled = true;
    } else if (document.leaf.form == LeafForm::outline) {
        const Outline outline = trace_outline(*tree.material(part).colour, kOutlinePoints);
        part.mesh = std::make_shared<Mesh>(
            leaf_outline_mesh(document, *tree.skeleton, outline, tree.leaf_proportions));
    } else {
        part.mesh =
            std::make_shared<Mesh>(leaf_card(document, *tree.skeleton, tree.leaf_proportions));
        if (document.leaf.form == LeafForm::camera_facing) {
            part.state.facing = document.leaf.rotate ? Facing::camera_rotated : Facing::camera;
        }
    }
    return part;
}

void measure_extent(const Skeleton& skeleton, std::span<const Part> organs, Geometry& geometry) {
    constexpr std::size_t kSamples = 2000;
    std::vector<Vec4> balls;
    for (std::size_t i = 0; i < skeleton.stems.size(); ++i) {
        const Stem& stem = skeleton.stems[i];
        const std::span<const Node> nodes = skeleton.nodes_of(stem);
        for (const Node& node : stem.level == 0 ? nodes : nodes.last(1))
            balls.emplace_back(node.position, node.radius);
        if (stem.level > 0) i += skeleton.stems.size() / kSamples;
    }
    for (const Part& part : organs) {
        const Box blade = part.mesh->bounds();
        for (std::size_t i = 0; i < part.copies(); i += 1 + part.copies() / kSamples) {
            const Placement& leaf = (*part.placements)[i];
            balls.emplace_back(
                leaf.position + unpack(leaf.orientation) * blade.centre() * leaf.size,
                blade.radius() * leaf.size);
        }
    }
    geometry.bounds = skeleton.bounds;
    for (const Vec4 ball : balls) geometry.bounds.add(Box{ball, ball}.grown(ball.w));
    for (const Vec4 ball : balls)
        geometry.radius =
            std::max(geometry.radius, glm::distance(Vec3(ball), geometry.bounds.centre()) + ball.w);
}

}  // namespace tw
