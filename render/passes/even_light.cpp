#include "render/passes/even_light.h"

#include "core/scene/daylight.h"
#include "render/frame.h"

namespace tw {
namespace {

Sphere sphere_around(const Geometry& geometry, const Instance& tree) {
    return {tree.position + tree.rotation() * geometry.bounds.centre() * tree.scale,
            geometry.radius * tree.scale};
}

float usual_size(std::span<const Placement> copies) {
    constexpr std::size_t kSamples = 256;
    Vec2 sums(0, 1e-6F);
    for (std::size_t i = 0; i < copies.size(); i += 1 + copies.size() / kSamples)
        sums += Vec2(copies[i].size, 1);
    return sums.x / sums.y;
}

// Where the tree comes nearest to the eye.
float pixels_a_metre(const Shot& shot, Sphere tree) {
    const Mat4 projection = shot.camera.projection(1);
    const Vec4 nearest = shot.camera.view() * Vec4(tree.centre, 1) + Vec4(0, 0, tree.radius, 0);
    return projection[1][1] * static_cast<float>(shot.size.y) /
           (2 * std::max((projection * nearest).w, 1e-4F));
}

bool is_lamplit(const Composition& composition, Sphere tree) {
    return std::ranges::any_of(composition.scene.lamps, [&](const Lamp& lamp) {
        return lamp.kind != LampKind::off &&
               glm::distance(lamp.position, tree.centre) - tree.radius <
                   lamp_range(lamp, composition.settings.attenuation_threshold);
    });
}

}  // namespace

bool is_evenly_lit(const Shot& shot, const Batch& batch, const Part& part) {
    constexpr float kLargestTriangle = 100;  // Its area, in pixels.
    if (!part.placements || part.forms || batch.material(part).normal ||
        (lighting_features(shot) & gl::feature::kBands) != 0)
        return false;
    const float area = part.mesh->area() * square(usual_size(*part.placements)) /
                       static_cast<float>(part.mesh->triangle_count());
    return std::ranges::all_of(*batch.instances, [&](const Instance& instance) {
        const Sphere tree = sphere_around(batch.tree->geometry, instance);
        return area * square(instance.scale * pixels_a_metre(shot, tree)) < kLargestTriangle &&
               !is_lamplit(shot.composition, tree);
    });
}

Vec3 mean_normal(const Mesh& mesh) {
    Vec3 sum(0);
    for (const Vertex& vertex : mesh.vertices) sum += unpack(vertex.normal);
    return sum / static_cast<float>(mesh.vertices.size());
}

}  // namespace tw
