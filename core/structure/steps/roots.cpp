#include "core/structure/steps/roots.h"

namespace tw {
namespace {

// Saved trees depend on these numbers. They are apart from any generator's.
enum class RootDraw : std::uint8_t { root = 211, prop = 212, wander = 213, fork = 214 };

struct RootStart {
    Key key;
    std::uint32_t parent;
    float attachment;
    float bearing;  // In radians.
    float radius;
    float length;
    float descent;  // How far out it has come down to the ground.
};

class RootGrower {
public:
    RootGrower(const Wood& wood, Skeleton& tree)
        : wood_(wood), rise_(ground_rise(wood)), tree_(tree) {}

    void grow_on(std::uint32_t trunk) {
        const Stem stem = tree_.stems[trunk];
        const float bole = bole_radius(tree_.nodes_of(stem));
        const float foot = node_at(tree_.nodes_of(stem), 0).radius;
        const float top = tree_.nodes_of(stem).back().arc;
        if (bole <= 0) return;
        for (int root = 0; root < wood_.roots; ++root) {
            const Key key = derive(stem.key, RootDraw::root, root);
            const float vigour = mix(0.6F, 1.25F, unit_field(key, 0));
            const float crowding = std::sqrt(std::min(6 / static_cast<float>(wood_.roots), 1.F));
            add_surface_root({key, trunk,
                              std::min(bole * vigour * (0.12F + 0.24F * wood_.buttress), top / 2),
                              kTau * (static_cast<float>(root) + 0.3F * signed_field(key, 1)) /
                                      static_cast<float>(wood_.roots) +
                                  unit_field(stem.key, 2),
                              0.46F * bole * vigour * crowding,
                              foot + bole * wood_.root_reach * vigour, 1.25F * foot});
        }
        for (int prop = 0; prop < wood_.prop_roots; ++prop) {
            const Key key = derive(stem.key, RootDraw::prop, prop);
            const float height = std::min(
                wood_.prop_height * tree_.bounds.upper.y * mix(0.35F, 1.F, unit_field(key, 0)),
                0.9F * top);
            const float reach = foot + height * mix(0.5F, 0.9F, unit_field(key, 1));
            add_prop_root({key, trunk, std::max(height, 0.F),
                           kGoldenAngle * static_cast<float>(prop),
                           bole * mix(0.14F, 0.24F, unit_field(key, 2)), reach});
        }
    }

private:
    // It runs half buried, wanders, forks and at last dives.
    void add_surface_root(const RootStart& first) {
        constexpr int kSteps = 18;
        std::vector<RootStart> waiting{first};
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const RootStart start = waiting[next];
            Vec3 place = foot_of(start);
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
                line.push_back(
                    {place, radius, line.back().arc + glm::distance(place, line.back().position)});
            }
            const std::uint32_t index = add(start, line);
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

    // A quarter of an ellipse, from the trunk into the ground.
    void add_prop_root(const RootStart& start) {
        constexpr int kSteps = 12;
        const Vec3 foot = foot_of(start);
        const Vec3 out = bearing_of(start.bearing / kDegree) * start.length;
        const float drop = foot.y - glm::dot(rise_, foot + out) + 2 * start.radius;
        std::vector<Node> line{{foot, start.radius, 0}};
        for (int step = 1; step <= kSteps; ++step) {
            const Key draws = derive(start.key, RootDraw::wander, step);
            const float t = static_cast<float>(step) / kSteps;
            const Vec3 place =
                foot + out * std::sin(1.3F * t) - kUp * (drop * t * (0.3F + 0.7F * t)) +
                Vec3(signed_field(draws, 0), 0, signed_field(draws, 1)) * (0.5F * start.radius);
            line.push_back({place, start.radius * mix(1.F, 0.75F, t),
                            line.back().arc + glm::distance(place, line.back().position)});
        }
        add(start, line);
    }

    Vec3 foot_of(const RootStart& start) const {
        return node_at(tree_.nodes_of(tree_.stems[start.parent]), start.attachment).position;
    }

    std::uint32_t add(const RootStart& start, std::span<const Node> line) {
        return tree_.add_stem(
            {.key = start.key,
             .parent = start.parent,
             .attachment = start.attachment,
             .span = line.back().arc,
             .level = static_cast<std::uint8_t>(tree_.stems[start.parent].level + 1),
             .is_root = true},
            line);
    }

    const Wood& wood_;
    Vec3 rise_;
    Skeleton& tree_;
};

// Deep enough that no part of its foot is in the air, however it leans and the ground falls away.
Node buried_node(std::span<const Node> trunk, Vec3 rise) {
    constexpr float kLeastSteepness = 0.3F;
    constexpr float kWidestFoot = 1.5F;  // In radii, with lobes and buttresses.
    const Node& foot = trunk[0];
    const Vec3 along = direction_at(trunk, foot.arc);
    const Vec3 normal = glm::normalize(kUp - rise);
    const float steepness = std::max(glm::dot(along, normal), kLeastSteepness);
    const float above = std::max(glm::dot(foot.position, normal), 0.F);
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

void add_roots(const Skeleton& in, const Wood& wood, Skeleton& out) {
    assert(&in != &out);
    constexpr int kMostRootedTrunks = 64;
    out = in;
    for (Stem& stem : out.stems) {
        if (stem.parent != kNoStem) continue;
        const std::span<const Node> nodes = in.nodes_of(stem);
        stem.first_node = out.nodes.size();
        ++stem.node_count;
        out.bounds.add(out.nodes.emplace_back(buried_node(nodes, ground_rise(wood))).position);
        out.nodes.insert(out.nodes.end(), nodes.begin(), nodes.end());
    }
    RootGrower grower(wood, out);
    int rooted = 0;
    for (std::uint32_t index = 0; index < in.stems.size() && rooted < kMostRootedTrunks; ++index) {
        if (in.stems[index].parent != kNoStem) continue;
        grower.grow_on(index);
        ++rooted;
    }
}

}  // namespace tw
