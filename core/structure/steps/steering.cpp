#include "core/structure/steps/steering.h"

#include "core/structure/steps/reshape.h"

namespace tw {
namespace {

// The ground is no obstacle to a root, nor to the foot of a trunk.
bool minds_ground(const Stem& stem) {
    return !stem.is_root && stem.parent != kNoStem;
}

// Traces one stem again along its own course, and turns it from obstacles ahead.
class Steerer {
public:
    Steerer(const Environment& around, const Stem& stem, float margin, const Course& course)
        : around_(around),
          stem_(stem),
          length_(length_of(course)),
          margin_(std::max(stem.is_root || stem.is_drawn ? 0 : margin, length_ / 60)) {}

    bool operator()(Course& course) const {
        if (stem_.clings || (stem_.is_root && around_.set.has_ground())) return false;
        if (length_ <= 0 || free_at(course[0].position) > length_ + margin_ + course[0].radius)
            return false;
        // A trunk may stand on a rock, and grow out of it.
        std::size_t start = 0;
        while (stem_.parent == kNoStem && start + 2 < course.size() &&
               (free_at(course[start].position) < 0 || is_in_ground(course[start])))
            ++start;
        if (around_.obstacle_distance(course[start].position, 0) < 0) {
            if (stem_.level > 0 && !stem_.is_root) course.clear();
            return false;
        }
        if (!collides(std::span(course).subspan(start))) return false;
        regrow(course, start);
        return true;
    }

    // The ground is flat, so a stem is nearest to it at a node.
    bool nears_ground(const Course& course) const {
        return std::ranges::any_of(course, [&](const Node& node) {
            return around_.ground_distance(node.position) < margin_ + node.radius;
        });
    }

private:
    static constexpr int kMostSteps = 400;

    float free_at(Vec3 point) const {
        return std::min(around_.obstacle_distance(point, 2 * (length_ + margin_)),
                        minds_ground(stem_) ? around_.ground_distance(point) : kHuge);
    }

    // A ground has no inside by which to tell.
    bool is_in_ground(const Node& node) const {
        return around_.set.has_ground() && node.arc < 2 * node.radius;
    }

    // One that starts close by and comes no closer is left alone.
    bool collides(std::span<const Node> nodes) const {
        const float at_foot = free_at(nodes[0].position) - nodes[0].radius;
        const float least = std::min(0.6F * margin_, at_foot - 0.1F * margin_);
        const float arcs_a_metre = (nodes.back().arc - nodes[0].arc) / length_;
        float arc = nodes[0].arc;
        for (int step = 0; step < kMostSteps; ++step) {
            const Node node = node_at(nodes, arc);
            const float free = free_at(node.position) - node.radius;
            if (free < least ||
                (free < 0 && around_.obstacle_distance(node.position, 0) < node.radius))
                return true;
            if (arc >= nodes.back().arc) break;
            arc += arcs_a_metre * std::max(0.8F * (free - least), 0.2F * margin_);
        }
        return false;
    }

    // The nearer it is, the less directly it may approach. Also gives how far it was turned.
    std::pair<Vec3, float> heading_at(const Node& node, float free, Vec3 wanted, Vec3 before,
                                      bool is_ground) const {
        const float foresight = margin_ + length_ * (is_ground ? 0.06F : 0.25F);
        const float allowed = std::clamp((free - node.radius - margin_) / foresight, -0.4F, 1.F);
        if (allowed == 1) return {wanted, 0};
        const Vec3 away = gradient_of([&](Vec3 point) { return free_at(point); }, node.position,
                                      0.3F * std::max(free, 0.1F * margin_));
        const float excess = -glm::dot(wanted, away) - allowed;
        if (excess <= 0) return {wanted, 0};
        // It keeps turning to the same side, with a bias upward.
        const Vec3 bias =
            Vec3(signed_field(stem_.key, 0), stem_.is_root ? 0 : 1.2F, signed_field(stem_.key, 1));
        Vec3 aside = wanted + 0.6F * before + 0.2F * excess * bias;
        aside = normalize_or(aside - away * glm::dot(aside, away), perpendicular(away));
        return {aside * std::sqrt(1 - square(allowed)) - away * allowed, saturate(excess)};
    }

    void regrow(Course& course, std::size_t start) const {
        const Course planned = course;
        course.resize(start + 1);
        const float arcs_a_metre = (planned.back().arc - planned[0].arc) / length_;
        Vec3 heading = direction_at(planned, course.back().arc);
        float turned = 0;
        for (std::size_t next = start + 1; next < planned.size();) {
            const Node from = course.back();
            const float free = free_at(from.position);
            const bool is_ground = free == around_.ground_distance(from.position);
            // After a turn, it returns to its course gradually.
            const Vec3 own =
                normalize_or(planned[next].position - planned[next - 1].position, heading);
            const Vec3 wanted = normalize_or(mix(own, heading, turned > 0 ? 0.5F : 0), own);
            const auto [way, excess] = heading_at(from, free, wanted, heading, is_ground);
            // What is turned back from the light or the open grows less.
            const float vigour = 1 - (is_ground ? 0.9F : 0.6F) * saturate(1 - glm::dot(own, way));
            const float left =
                glm::distance(node_at(planned, from.arc).position, planned[next].position);
            float step = std::max(0.9F * free, 0.3F * margin_) / vigour;
            if (turned + excess > 0) step = std::min(step, length_ / 10);
            const bool arrives = left < 1.1F * step;
            Node node =
                arrives ? planned[next++] : node_at(planned, from.arc + step * arcs_a_metre);
            node.position = from.position + way * (vigour * (arrives ? left : step));
            if (free_at(node.position) < std::min(free, 0.F) ||
                course.size() > planned.size() + kMostSteps)
                break;
            course.push_back(node);
            heading = way;
            turned = std::max(turned, excess);
        }
        // No direction is clear, so it is cut here, unless it is a trunk.
        if (course.size() < 2 && stem_.parent == kNoStem) course = planned;
        if (course.size() > 1 && course.back().arc < planned.back().arc)
            course.back().radius = planned.back().radius;
    }

    const Environment& around_;
    const Stem& stem_;
    float length_;
    float margin_;
};

}  // namespace

bool may_collide(const Skeleton& tree, const Environment& around, float margin) {
    return around.has_obstacles() ||
           (around.ground_normal && std::ranges::any_of(tree.stems, [&](const Stem& stem) {
                return minds_ground(stem) &&
                       std::ranges::any_of(tree.nodes_of(stem).subspan(1), [&](const Node& node) {
                           return around.ground_distance(node.position) < margin + node.radius;
                       });
            }));
}

void steer(const Skeleton& in, const Environment& around, float margin, Skeleton& out) {
    const bool has_obstacles = around.has_obstacles();
    reshape(
        in, Following::turned,
        [&](std::uint32_t index, Course& course) {
            const Steerer steerer(around, in.stems[index], margin, course);
            return (has_obstacles || steerer.nears_ground(course)) && steerer(course);
        },
        out);
}

}  // namespace tw
