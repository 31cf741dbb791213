#include "core/structure/steps/roots.h"
#include "core/structure/steps/gripping_roots.h"
#include "core/structure/steps/reshape.h"
#include "core/structure/steps/root_start.h"

namespace tw {
namespace {

class RootGrower {
public:
    RootGrower(const Wood& wood, const Surfaces& set, Skeleton& tree)
        : wood_(wood), set_(set), rise_(set.rise), tree_(tree) {}

    void grow_on(std::uint32_t trunk) {
        const Stem stem = tree_.stems[trunk];
        const float bole = bole_radius(tree_.nodes_of(stem));
        const float foot = node_at(tree_.nodes_of(stem), 0).radius;
        const float top = tree_.nodes_of(stem).back().arc;
        if (bole <= 0) return;
        std::vector<RootStart> gripping;
        for (int root = 0; root < wood_.roots; ++root) {
            const Key key = derive(stem.key, RootDraw::root, root);
            const float vigour = mix(0.6F, 1.25F, unit_field(key, 0));
            const float crowding = std::sqrt(std::min(6 / static_cast<float>(wood_.roots), 1.F));
            const RootStart start{
                key, trunk, std::min(bole * vigour * (0.12F + 0.24F * wood_.buttress), top / 2),
                kTau * (static_cast<float>(root) + 0.3F * signed_field(key, 1)) /
                        static_cast<float>(wood_.roots) +
                    unit_field(stem.key, 2),
                // Roots that hold a tree to stone are the stouter for it.
                (set_.has_ground() ? 0.66F : 0.46F) * bole * vigour * crowding,
                foot + bole * wood_.root_reach * vigour, 1.25F * foot};
            set_.has_ground() ? gripping.push_back(start) : add_surface_root(start);
        }
        add_gripping_roots(gripping, set_, tree_);
        for (int prop = 0; prop < wood_.prop_roots; ++prop) {
            const Key key = derive(stem.key, RootDraw::prop, prop);
            const float height = std::min(
                wood_.prop_height * tree_.bounds.upper.y * mix(0.35F, 1.F, unit_field(key, 0)),
                0.9F * top);
            const float reach = foot + height * mix(0.5F, 0.9F, unit_field(key, 1));
            add_prop_root(
                {key, trunk, std::max(height, 0.F), kGoldenAngle * static_cast<float>(prop),
                 // One that forks has more to carry.
                 bole * mix(0.14F, 0.24F, unit_field(key, 2)) * (1 + wood_.prop_forks), reach},
                0);
        }
    }

private:
    // It runs half buried, wanders, forks and at last dives.
    void add_surface_root(const RootStart& first) {
        constexpr int kSteps = 18;
        std::vector<RootStart> waiting{first};
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const RootStart start = waiting[next];
            Vec3 place = start.foot_in(tree_);
            const float height = place.y - glm::dot(rise_, place);
            std::vector<Node> line{{place, start.radius, 0}};
            std::vector<float> bearings{start.bearing};
            for (int step = 1; step <= kSteps; ++step) {
                const Key draws = derive(start.key, RootDraw::wander, step);
                const float t = static_cast<float>(step) / kSteps;
                const float out = t * start.length;
                const float radius =
                    start.radius *
                    mix(1.F, 0.33F,
                        std::sqrt(t) * smoothstep(0.4F * start.descent, 2 * start.descent, out));
                const float turn = 0.42F * signed_field(draws, 0) *
                                   smoothstep(0.6F * start.descent, start.descent, out);
                bearings.push_back(mix(bearings.back(), start.bearing, 0.12F) + turn);
                place += bearing_of(bearings.back() / kDegree) * (start.length / kSteps);
                // It ends below the ground, while it is still thick.
                const float sunk =
                    saturate((out - start.descent) /
                             std::max(start.length - start.descent, start.length / 4));
                const float lying =
                    -radius * (0.42F + 0.75F * sunk +
                               0.1F * std::sin(9 * t + kTau * unit_field(start.key, 3))) -
                    start.radius * smoothstep(0.8F, 1, t);
                place.y = glm::dot(rise_, place) +
                          mix(height, std::min(lying, height + 0.3F * start.radius),
                              1 - square(saturate(1 - (out / start.descent - 0.35F) / 1.15F)));
                extend_root(line, place, radius);
            }
            const std::uint32_t index = add_root(start, line, tree_);
            // A short root is under the ground before it divides.
            const float run = (start.length - start.descent) / start.radius;
            const int forks = next > 0 || run < 6 ? 0 : run < 10 ? 1 : 2;
            for (int fork = 0; fork < forks; ++fork) {
                const Key key = derive(start.key, RootDraw::fork, fork);
                const float out =
                    mix(start.descent, start.length,
                        0.14F + 0.2F * static_cast<float>(fork) + 0.1F * unit_field(key, 0));
                const int step =
                    std::clamp(round_to_int(kSteps * out / start.length), 1, kSteps - 2);
                const float side = (fork + start.key % 2) % 2 == 0 ? 1 : -1;
                waiting.push_back({key, index, line[step].arc,
                                   bearings[step] + side * mix(0.6F, 1.F, unit_field(key, 1)),
                                   0.8F * line[step].radius,
                                   std::max(start.length * mix(0.25F, 0.5F, unit_field(key, 2)),
                                            7 * line[step].radius),
                                   4 * line[step].radius});
            }
        }
    }

    // A quarter of an ellipse, from the trunk into the ground. More may spring from its back.
    void add_prop_root(const RootStart& start, int order) {
        constexpr int kSteps = 12;
        constexpr int kMostOrders = 3;
        const Vec3 foot = start.foot_in(tree_);
        const Vec3 out = bearing_of(start.bearing / kDegree) * start.length;
        const float drop = foot.y - set_.height_under(foot + out) + 2 * start.radius;
        // One that springs from another must first rise clear of it.
        const float rise = order == 0 ? 0 : 0.45F * start.length;
        std::vector<Node> line{{foot, start.radius, 0}};
        for (int step = 1; step <= kSteps; ++step) {
            const Key draws = derive(start.key, RootDraw::wander, step);
            const float t = static_cast<float>(step) / kSteps;
            extend_root(
                line,
                foot + out * std::sin(1.3F * t) -
                    kUp * (drop * t * (0.3F + 0.7F * t) - rise * t * (1 - t)) +
                    Vec3(signed_field(draws, 0), 0, signed_field(draws, 1)) * (0.5F * start.radius),
                start.radius * mix(1.F, 0.75F, t));
        }
        const std::uint32_t index = add_root(start, line, tree_);
        for (int fork = 0; fork < 2 && order < kMostOrders; ++fork) {
            const Key key = derive(start.key, RootDraw::fork, fork);
            if (unit_field(key, 0) >= wood_.prop_forks * (fork == 0 ? 1 : 0.55F)) continue;
            const Node& knee = line[4 + 2 * fork + static_cast<int>(2 * unit_field(key, 1))];
            add_prop_root(
                {key, index, knee.arc,
                 start.bearing + (fork == 0 ? 0.6F : 1.4F) * signed_field(key, 2),
                 0.78F * knee.radius, start.length * mix(0.55F, 0.85F, unit_field(key, 3))},
                order + 1);
        }
    }

    const Wood& wood_;
    const Surfaces& set_;
    Vec3 rise_;
    Skeleton& tree_;
};

// Deep enough that no part of its foot is in the air, however it leans and the ground falls away.
Node buried_node(std::span<const Node> trunk, const Surfaces& set) {
    constexpr float kLeastSteepness = 0.3F;
    constexpr float kWidestFoot = 1.5F;  // In radii, with lobes and buttresses.
    const Node& foot = trunk[0];
    const Vec3 along = direction_at(trunk, foot.arc);
    const Vec3 normal =
        glm::normalize(kUp - set.rise_around(foot.position, kWidestFoot * foot.radius));
    const float steepness = std::max(glm::dot(along, normal), kLeastSteepness);
    // A rock falls away on every side.
    const float above =
        set.has_ground() ? 0.6F * foot.radius : std::max(glm::dot(foot.position, normal), 0.F);
    const float depth =
        (above +
         foot.radius * (0.2F + kWidestFoot * std::sqrt(std::max(1 - square(steepness), 0.F)))) /
        steepness;
    return {foot.position - along * depth, foot.radius, foot.arc - depth};
}

}  // namespace

float bole_radius(std::span<const Node> trunk) {
    const float foot = node_at(trunk, 0).radius;
    return std::clamp(node_at(trunk, std::min(2.5F * foot, trunk.back().arc / 3)).radius, foot / 3,
                      foot);
}

void seat_trunks(const Skeleton& in, const Surfaces& set, Skeleton& out) {
    const auto seat = [&](std::uint32_t index, Course& course) {
        if (in.stems[index].parent != kNoStem) return false;
        const Vec3 foot = course[0].position;
        // No ground that is steeper than this is taken for the same one.
        const float shift = set.height_under(foot + kUp * (2 * glm::length(foot) + 1e-3F)) - foot.y;
        for (Node& node : course) node.position.y += shift;
        return true;
    };
    reshape(in, Following::shifted, seat, out);
}

void add_roots(const Skeleton& in, const Wood& wood, const Surfaces& set, Skeleton& out) {
    assert(&in != &out);
    constexpr int kMostRootedTrunks = 64;
    out = in;
    for (Stem& stem : out.stems) {
        if (stem.parent != kNoStem) continue;
        const std::span<const Node> nodes = in.nodes_of(stem);
        stem.first_node = out.nodes.size();
        ++stem.node_count;
        out.bounds.add(out.nodes.emplace_back(buried_node(nodes, set)).position);
        out.nodes.insert(out.nodes.end(), nodes.begin(), nodes.end());
    }
    RootGrower grower(wood, set, out);
    int rooted = 0;
    for (std::uint32_t index = 0; index < in.stems.size() && rooted < kMostRootedTrunks; ++index) {
        if (in.stems[index].parent != kNoStem) continue;
        grower.grow_on(index);
        ++rooted;
    }
}

}  // namespace tw
