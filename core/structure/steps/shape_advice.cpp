#include "core/structure/steps/shape_advice.h"

#include "core/structure/environment/misfits.h"

namespace tw {
namespace {

// The share of the mesh's surface that has less than `depth` of room behind it.
float thin_share(const Body& body, float depth) {
    constexpr int kSamples = 100;
    const std::vector<Triangle>& faces = body.mesh()->triangles();
    float all = 1e-30F;
    float thin = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
        Triangle face = faces[derive(0, 0, sample) % faces.size()];
        for (Vec3& corner : face) corner = body.to_scene(corner);
        const Vec3 middle = (face[0] + face[1] + face[2]) / 3.F;
        const Vec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
        const Vec3 step = normalize_or(normal, kUp) * depth;
        all += glm::length(normal);
        if (std::min(body.distance(middle + step), body.distance(middle - step)) > -depth / 2)
            thin += glm::length(normal);
    }
    return thin / all;
}

std::string advice_on_crown(const Body& body, std::size_t index, float reach) {
    constexpr float kNoticeablyBuried = 0.15F;
    constexpr float kNoticeablyThin = 0.25F;
    constexpr float kLeastRoom = 0.25F;  // Beside the foliage's reach. It shrinks to fit.
    if (const float buried = share_under_ground(body.bounds(), 1); buried > kNoticeablyBuried)
        return fmt::format(
            "The lower {:.0f}% of it is under the ground, and is not filled. To raise it, set "
            "shapes.{}.position",
            100 * buried, index);
    if (const float thin = thin_share(body, kLeastRoom * reach); thin > kNoticeablyThin)
        return fmt::format(
            "About {:.0f}% of it is too thin to hold this tree's foliage, and may stay bare. Make "
            "those parts {:.2f} m thick, or the foliage smaller",
            100 * thin, 2 * kLeastRoom * reach);
    return {};
}

// By an even sample of its tips, so that the cost does not grow with the tree.
bool comes_within(const Skeleton& tree, const Body& body, float near) {
    constexpr std::size_t kMostTips = 1500;
    for (std::size_t i = 0; i < tree.stems.size(); i += 1 + tree.stems.size() / kMostTips) {
        const Vec3 tip = tree.nodes_of(tree.stems[i]).back().position;
        if (body.bounds().distance_to(tip) < near && body.distance(tip) < near) return true;
    }
    return false;
}

}  // namespace

Warnings advice_on_shapes(const Skeleton& tree, const Environment& around, float reach) {
    constexpr float kFelt = 0.12F;  // Beside the tree's height. Limbs turn aside well before.
    Warnings advice;
    for (std::size_t index = 0; index < around.bodies.size(); ++index) {
        const Body& body = around.bodies[index];
        if (!body.shape().is_mesh() || body.shape().is_touched()) continue;
        std::string finding;
        if (body.shape().holds_crown()) {
            finding = advice_on_crown(body, index, reach);
        } else if (body.floor() == nullptr &&
                   !comes_within(tree, body, reach + kFelt * around.height)) {
            finding = "The tree does not touch it. " + remedies_for(around, index);
        }
        if (!finding.empty())
            advice.push_back(fmt::format("{}. {}", describe_shape(around, index), finding));
    }
    return advice;
}

}  // namespace tw
