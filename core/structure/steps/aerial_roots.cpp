#include "core/structure/steps/aerial_roots.h"

#include "core/structure/steps/root_start.h"
#include "core/structure/steps/roots.h"

namespace tw {
namespace {

// Of the ground, the meadow or an obstacle, whichever is next.
float fall_from(Vec3 point, const Environment& around, float clearance) {
    constexpr int kMostSteps = 40;
    const float most = point.y - around.set.height_under(point);
    float fall = 0;
    for (int step = 0; step < kMostSteps && fall < most; ++step) {
        const float free = around.obstacle_distance(point - kUp * fall, most - fall);
        if (free < clearance) return fall;
        fall += std::min(free, most);
    }
    return std::min(fall, most);
}

}  // namespace

void add_aerial_roots(int count, const Environment& around, Skeleton& tree) {
    constexpr int kTriesEach = 30;
    constexpr int kSteps = 14;
    constexpr float kThinnestLimb = 0.1F;  // These two are of the bole's radius.
    constexpr float kCord = 0.022F;
    constexpr float kSteepest = 0.8F;
    constexpr float kShareLanded = 0.4F;
    const float bole = bole_radius(tree.nodes_of(tree.stems[0]));
    std::vector<std::uint32_t> limbs;
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (stem.parent != kNoStem && stem.is_live_branch() && stem.level < 255 &&
            tree.nodes[stem.first_node].radius > kThinnestLimb * bole)
            limbs.push_back(index);
    }
    for (int tries = 0, left = count; left > 0 && tries < kTriesEach * count && !limbs.empty();
         ++tries) {
        const Key key = derive(tree.stems[0].key, RootDraw::aerial, tries);
        const std::uint32_t limb = limbs[derive(key, RootDraw::aerial) % limbs.size()];
        const std::span<const Node> nodes = tree.nodes_of(tree.stems[limb]);
        const Node top = node_at(
            nodes, mix(nodes[0].arc, nodes.back().arc, mix(0.15F, 0.9F, unit_field(key, 0))));
        const float fall = fall_from(top.position, around, kCord * bole);
        // The low limbs bear most.
        if (top.radius < kThinnestLimb * bole / 2 || fall < 4 * top.radius ||
            std::abs(direction_at(nodes, top.arc).y) > kSteepest ||
            top.position.y > tree.bounds.upper.y * mix(0.3F, 0.8F, unit_field(key, 3)))
            continue;
        const bool lands = unit_field(key, 1) < kShareLanded;
        const float age = unit_field(key, 2);
        const float radius =
            std::min(kCord * bole, top.radius) + (lands ? 0.7F * top.radius * age * age : 0);
        const float length = lands ? fall + 2 * radius : fall * mix(0.2F, 0.85F, age);
        std::vector<Node> line{{top.position, radius, 0}};
        for (int step = 1; step <= kSteps; ++step) {
            const Key draws = derive(key, RootDraw::wander, step / 2);
            const float t = static_cast<float>(step) / kSteps;
            const Vec3 aside =
                Vec3(signed_field(draws, 0), 0, signed_field(draws, 1)) * (0.006F * length);
            extend_root(line, top.position - kUp * (length * t) + aside,
                        radius * (lands ? 0.8F + 0.7F * square(square(t * t)) : mix(1.F, 0.4F, t)));
        }
        add_root({key, limb, top.arc}, line, tree);
        --left;
    }
}

}  // namespace tw
