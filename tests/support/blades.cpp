#include "tests/support/blades.h"

#include "core/foliage/grown_group.h"
#include "core/foliage/organ_mesh.h"

namespace tw::test {
namespace {

// Tries points all along the line in which each pair of triangles meets.
bool cut_each_other(const Mesh& one, const Mesh& other, const Image& texture, float stalk) {
    constexpr int kSteps = 8;
    const auto is_blade = [&](Vec2 uv) {
        return texture.nearest(uv / 2.F).alpha > 127 && glm::fract(2 * uv.y) > stalk / (1 + stalk);
    };
    for (std::size_t i = 0; i < one.index_count(); i += 3) {
        const auto corner = [&](std::size_t k) { return one.vertices[one.index(i + k)]; };
        const Vec3 a = corner(1).position - corner(0).position;
        const Vec3 b = corner(2).position - corner(0).position;
        const glm::mat3 to_own = glm::inverse(glm::mat3(a, b, glm::normalize(glm::cross(a, b))));
        for (std::size_t j = 0; j < other.index_count(); j += 3) {
            std::vector<Vec4>
                ends;  // Where each is on the first, and its coordinates on the second.
            for (std::size_t k = 0; k < 3; ++k) {
                const Vertex& from = other.vertices[other.index(j + k)];
                const Vertex& to = other.vertices[other.index(j + (k + 1) % 3)];
                const Vec3 start = to_own * (from.position - corner(0).position);
                const Vec3 end = to_own * (to.position - corner(0).position);
                const float t = start.z / (start.z - end.z);
                if (start.z * end.z < 0)
                    ends.emplace_back(Vec2(mix(start, end, t)), mix(from.uv, to.uv, t));
            }
            for (int step = 0; step <= kSteps && ends.size() == 2; ++step) {
                const Vec4 at = mix(ends[0], ends[1], static_cast<float>(step) / kSteps);
                const Vec2 uv =
                    corner(0).uv * (1 - at.x - at.y) + corner(1).uv * at.x + corner(2).uv * at.y;
                if (at.x >= 0 && at.y >= 0 && at.x + at.y <= 1 && is_blade(uv) &&
                    is_blade({at.z, at.w}))
                    return true;
            }
        }
    }
    return false;
}

}  // namespace

float share_of_cut_blades(const Tree& tree) {
    const Prototypes& shoots = *tree.groups.at(0).prototypes;
    const LayerSpec& layer = shoots.group.back();
    Vec2 counts(0);
    for (int variant = 0; variant < shoots.variants; ++variant) {
        std::vector<Mesh> blades;
        const std::vector<GrownLayer> grown = grow_group(shoots.group, variant);
        blades.reserve(grown.back().organs.size());
        for (const OrganPose& leaf : grown.back().organs)
            blades.push_back(organ_mesh(layer, {&leaf, 1}, Forms::kModelled));
        for (const Mesh& blade : blades) {
            const bool is_cut = std::ranges::any_of(blades, [&](const Mesh& other) {
                return &other != &blade &&
                       cut_each_other(blade, other, shoots.organs.back().material.colour->image(),
                                      layer.look.stalk);
            });
            counts += Vec2(is_cut ? 1 : 0, 1);
        }
    }
    return counts.x / counts.y;
}

}  // namespace tw::test
