#include "core/structure/weber_penn/stems.h"
#include "core/base/trig.h"

namespace tw::weber_penn {
namespace {

struct Station {
    int segment;
    Vec3 step;  // From the segment's start, in its own frame and lengths.
    float z;
};

// The places along a family that need a node, in segments from its base.
class Stations {
public:
    explicit Stations(const LevelRules& rules) : rules_(rules) {}

    void plan(const Family& family) {
        const Level& level = rules_.level;
        const bool rounded = level.taper > 1;
        if (!rounded && !places_.empty()) return;  // Only rounded ends depend on the family.
        const auto segments = static_cast<float>(level.segments);
        const float segment_length = family.length / segments;

        int steps = rules_.helix_radius > 0 ? 10 : 1;
        if (level.taper > 2)
            steps = static_cast<int>(std::clamp(3 * segment_length / family.radius, 20.F, 80.F));
        places_.clear();
        for (int i = 0; i <= level.segments * steps; ++i) {
            places_.push_back(static_cast<float>(i) / static_cast<float>(steps));
        }
        if (level.taper >= 2)
            add_dome(segments, std::min(family.radius / segment_length, segments));
        if (rounded && level.taper < 2) {
            add_dome(segments,
                     std::min(family.radius * (level.taper - 1) / segment_length, segments));
        }
        if (rules_.depth == 0 && rules_.tree.flare != 0) add_flare(segments / 8);
        stations_.resize(places_.size());
        std::ranges::transform(places_, stations_.begin(), [&](float place) {
            const int index = std::min(static_cast<int>(place), level.segments - 1);
            return Station{index, step_along(rules_, place - static_cast<float>(index)),
                           place / segments};
        });
    }

    std::span<const Station> from(int segment) const {
        return {std::ranges::lower_bound(stations_, segment, {}, &Station::segment),
                stations_.end()};
    }

private:
    static constexpr int kExtra = 10;

    void add(float place) {
        constexpr float kClosest = 1e-4F;
        const auto next = std::ranges::lower_bound(places_, place - kClosest);
        if (next != places_.end() && *next > place + kClosest) places_.insert(next, place);
    }

    void add_dome(float tip, float depth) {
        for (int i = 1; i <= kExtra; ++i) {
            add(tip - depth * (1 - std::cos(kPi / 2 * static_cast<float>(i) / kExtra)));
        }
    }

    void add_flare(float top) {
        for (int i = 1; i <= kExtra; ++i) add(top * std::pow(static_cast<float>(i) / kExtra, 1.6F));
    }

    const LevelRules& rules_;
    std::vector<float> places_;
    std::vector<Station> stations_;
};

Box write_nodes(const LevelRules& rules, const Brood& brood, const Family& family,
                const Strand& strand, std::span<const Station> stations, Node* out) {
    const float segment_length = family.length / static_cast<float>(rules.level.segments);
    Box bounds;
    for (const Station* station = stations.data(); station != stations.data() + stations.size();) {
        const int index = station->segment;
        const Segment& segment = brood.segment(strand, index);
        const Vec3 axis = axis_z(segment.frame) * segment_length;
        const Vec3 start = family.bud->position + segment.start * segment_length;
        for (; station != stations.data() + stations.size() && station->segment == index;
             ++station) {
            const Vec3 position = rules.stretched(
                start + (rules.helix_radius == 0 ? axis * station->step.z
                                                 : segment.frame * station->step * segment_length));
            *out++ = {position, radius_at(rules, family, station->z), station->z * family.length};
            bounds.add(position);
        }
    }
    return bounds;
}

// Arbaro reads the trunk scale's variation as an unevenness along the trunk.
void roughen(const LevelRules& rules, Key key, std::span<Node> nodes) {
    const auto per_segment =
        static_cast<float>(nodes.size()) / static_cast<float>(rules.level.segments);
    const float depth = std::min(rules.tree.trunk_scale_v / std::max(per_segment, 1.F), 0.9F);
    for (std::uint32_t i = 1; i < nodes.size(); ++i) {
        nodes[i].radius *= 1 + depth * signed_uniform(key, Draw::roughness, i);
    }
}

float strand_length(const LevelRules& rules, const Brood& brood, const Family& family,
                    const Strand& strand) {
    float segments = 0;
    for (int i = strand.birth; i < rules.level.segments; ++i) {
        segments += rules.stretch == 1
                        ? 1
                        : glm::length(rules.stretched(axis_z(brood.segment(strand, i).frame)));
    }
    return segments * family.length / static_cast<float>(rules.level.segments);
}

}  // namespace

std::size_t count_nodes(const LevelRules& rules, const Brood& brood) {
    Stations stations(rules);
    std::size_t count = 0;
    for (const Family& family : brood.families) {
        stations.plan(family);
        for (const Strand& strand : brood.strands_of(family))
            count += stations.from(strand.birth).size();
    }
    return count;
}

[[gnu::flatten]] Box write_stems(const LevelRules& rules, const Brood& brood,
                                 std::uint32_t first_stem, std::uint32_t first_node,
                                 Skeleton& tree) {
    const bool trunk = rules.depth == 0;
    Stations stations(rules);
    Box bounds;
    Stem* stem = tree.stems.data() + first_stem;
    for (const Family& family : brood.families) {
        stations.plan(family);
        for (const Strand& strand : brood.strands_of(family)) {
            const std::span<const Station> places = stations.from(strand.birth);
            const std::span<Node> nodes(tree.nodes.data() + first_node, places.size());
            bounds.add(write_nodes(rules, brood, family, strand, places, nodes.data()));
            if (trunk && rules.tree.arbaro_mode) roughen(rules, strand.key, nodes);
            const bool fork = strand.birth > 0;
            *stem++ = {
                .key = strand.key,
                .parent =
                    fork ? first_stem + family.first_stem + (strand.parent - family.first_strand)
                         : family.bud->parent,
                .first_node = first_node,
                .node_count = static_cast<std::uint32_t>(nodes.size()),
                .attachment = fork ? nodes[0].arc : family.bud->seat.offset,
                .span = family.length,
                .length = strand_length(rules, brood, family, strand),
                .lobe_depth = trunk ? rules.tree.lobe_depth : 0,
                .lobes = static_cast<std::uint8_t>(trunk ? rules.tree.lobes : 0),
                .level = static_cast<std::uint8_t>(rules.depth),
                .is_fork = fork,
            };
            first_node += nodes.size();
        }
    }
    return bounds;
}

}  // namespace tw::weber_penn
