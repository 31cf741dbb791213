#include "core/structure/growth/leaf_batches.h"
#include "core/structure/growth/plant.h"

namespace tw::growth {
namespace {

float nearness_to_leafy_age(const Growth& growth, float age) {
    return 1 - std::abs(age - growth.leaf_ideal_age) / std::max(growth.leaf_age_tolerance, 1e-6F);
}

bool bears_leaves(const Growth& growth, Key key, const LeafyShoot& shoot) {
    return uniform(key, Draw::leaf) <
           nearness_to_leafy_age(growth, shoot.age) * mix(0.25F, 1.F, shoot.light);
}

void add_batch(const Growth& growth, bool is_rotated, std::uint32_t joint, bool is_end,
               JointGraph& graph) {
    const Joint& end = graph.joints[joint];
    const Vec3 start = graph.joints[end.parent].position;
    const Key draws = derive(end.key, Draw::pose);
    const Vec3 jitter =
        is_rotated ? Vec3(signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2))
                   : Vec3(0);
    // A batch carries on from its shoot, with its face to the sky and away from the trunk.
    const Vec3 along = normalize_or(
        normalize_or(end.position - start, kUp) + jitter * (is_end ? 0.35F : 1.2F) - 0.25F * kUp,
        kUp);
    const Vec3 facing = kUp + 0.8F * normalize_or(end.position * Vec3(1, 0, 1), Vec3(0)) +
                        0.9F * Vec3(jitter.z, jitter.x, jitter.y);
    const Vec3 across = normalize_or(glm::cross(facing, along), perpendicular(along));
    const Quat frame = glm::quat_cast(glm::mat3(across, glm::cross(along, across), along));
    graph.leaves.push_back({{end.position, growth.leaf_size * growth.scale, pack(frame), 0,
                             static_cast<std::uint32_t>(derive(draws, Draw::leaf))},
                            joint});
}

}  // namespace

void add_leaf_batches(const Document& document, std::span<const LeafyShoot> shoots,
                      JointGraph& graph) {
    const Growth& growth = document.growth;
    const bool is_rotated = std::ranges::any_of(document.layers, [](const Layer& layer) {
        return layer.is_on(Bearer::generator) && layer.look.rotate;
    });
    for (std::uint32_t joint = 0; joint < graph.joints.size(); ++joint) {
        if (graph.joints[joint].parent != kNoJoint &&
            (shoots[joint].is_end || bears_leaves(growth, graph.joints[joint].key, shoots[joint])))
            add_batch(growth, is_rotated, joint, shoots[joint].is_end, graph);
    }
}

}  // namespace tw::growth
