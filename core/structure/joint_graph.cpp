#include "core/structure/joint_graph.h"

#include <algorithm>

#include "core/base/limits.h"

namespace tw {
namespace {

class Flattener {
public:
    Flattener(const JointGraph& graph, Skeleton& out)
        : graph_(graph),
          joints_(graph.joints),
          out_(out),
          next_(joints_.size(), kNoJoint),
          first_sprout_(joints_.size(), kNoJoint),
          next_sprout_(joints_.size(), kNoJoint),
          anchors_(joints_.size(), make_anchor(0, 0)) {}

    Result<> run() {
        link();
        // Breadth first, so that the stems come level by level. Each adds to the list.
        while (out_.stems.size() < starts_.size()) {
            if (Result<> fits = check_limit(kStemLimit, starts_.size()); !fits) return fits;
            add_stem(starts_[out_.stems.size()]);
        }
        if (Result<> fits = check_limit(kNodeLimit, out_.nodes.size()); !fits) return fits;
        out_.leaves.resize(graph_.leaves.size());
        std::ranges::transform(graph_.leaves, out_.leaves.begin(), [&](JointLeaf held) {
            held.leaf.anchor = anchors_[held.joint];
            return held.leaf;
        });
        return {};
    }

private:
    struct Start {
        std::uint32_t joint;  // The end of the stem's first piece.
        std::uint32_t parent_stem;
        float attachment;
    };

    void link() {
        for (std::uint32_t index = 0; index < joints_.size(); ++index) {
            const Joint& joint = joints_[index];
            if (joint.parent == kNoJoint || joint.is_named) continue;
            std::uint32_t& next = next_[joint.parent];
            if (next == kNoJoint || std::pair(joint.continues, joint.radius) >
                                        std::pair(joints_[next].continues, joints_[next].radius))
                next = index;
        }
        for (auto index = static_cast<std::uint32_t>(joints_.size()); index-- > 0;) {
            const std::uint32_t parent = joints_[index].parent;
            if (parent == kNoJoint) continue;
            // Whatever rises from the very foot is a trunk of its own.
            if (joints_[parent].parent == kNoJoint) {
                starts_.push_back({index, kNoStem, 0});
            } else if (next_[parent] != index) {
                next_sprout_[index] = std::exchange(first_sprout_[parent], index);
            }
        }
        std::ranges::reverse(starts_);
    }

    void add_node(Vec3 position, float radius, float arc) {
        out_.nodes.push_back({position, radius, arc});
        out_.bounds.add(position);
    }

    // The flare dies away over a few radii, and needs nodes of its own there.
    void add_flared(const Node& from, const Node& to, float foot_radius) {
        const auto flared = [&](float radius, float arc) {
            return radius * (1 + graph_.flare * std::exp(-0.8F * arc / foot_radius));
        };
        if (from.arc == 0) out_.nodes.back().radius = flared(from.radius, 0);
        for (const float radii : {0.4F, 0.9F, 1.6F, 2.6F, 4.F}) {
            const float t = (radii * foot_radius - from.arc) / (to.arc - from.arc);
            const float arc = mix(from.arc, to.arc, t);
            if (t > 0.02F && t < 0.9F)
                add_node(mix(from.position, to.position, t),
                         flared(mix(from.radius, to.radius, t), arc), arc);
        }
        add_node(to.position, flared(to.radius, to.arc), to.arc);
    }

    void add_stem(Start start) {
        const auto index = static_cast<std::uint32_t>(out_.stems.size());
        const Joint& first = joints_[start.joint];
        const bool trunk = start.parent_stem == kNoStem;
        const auto first_node = static_cast<std::uint32_t>(out_.nodes.size());
        Node last{joints_[first.parent].position, first.radius, 0};
        add_node(last.position, last.radius, 0);
        arcs_.clear();
        for (std::uint32_t joint = start.joint; joint != kNoJoint; joint = next_[joint]) {
            const Node node{
                joints_[joint].position, joints_[joint].radius,
                last.arc + std::max(glm::distance(last.position, joints_[joint].position), 1e-7F)};
            trunk&& graph_.flare > 0 ? add_flared(last, node, first.radius)
                                     : add_node(node.position, node.radius, node.arc);
            for (std::uint32_t sprout = first_sprout_[joint]; sprout != kNoJoint;
                 sprout = next_sprout_[sprout])
                starts_.push_back({sprout, index, node.arc});
            arcs_.emplace_back(joint, node.arc);
            last = node;
        }
        constexpr float kFormerLengths = 1.3F;
        const Joint& end = joints_[arcs_.back().first];
        const float span = end.is_cut ? kFormerLengths * last.arc : last.arc;
        for (const auto& [joint, arc] : arcs_) anchors_[joint] = make_anchor(index, arc / span);
        if (trunk) anchors_[first.parent] = make_anchor(index, 0);
        out_.stems.push_back(Stem{
            .key = first.key,
            .parent = start.parent_stem,
            .first_node = first_node,
            .node_count = static_cast<std::uint32_t>(out_.nodes.size()) - first_node,
            .attachment = start.attachment,
            .span = span,
            .length = last.arc,
            .level = static_cast<std::uint8_t>(
                trunk ? 0 : std::min(out_.stems[start.parent_stem].level + 1, 255)),
            .is_dead = end.is_dead,
            .is_broken = end.is_dead,
            .vigour = end.vigour,
        });
    }

    const JointGraph& graph_;
    const std::vector<Joint>& joints_;
    Skeleton& out_;
    std::vector<std::uint32_t> next_;
    std::vector<std::uint32_t> first_sprout_;
    std::vector<std::uint32_t> next_sprout_;
    std::vector<Anchor> anchors_;
    std::vector<Start> starts_;
    std::vector<std::pair<std::uint32_t, float>> arcs_;
};

}  // namespace

void balance(std::span<Joint> joints) {
    const auto flexibility = [](const Joint& joint) {
        return joint.position.y * std::sqrt(joint.position.y);
    };
    Vec3 lean(0);
    float total_flexibility = 1e-20F;
    for (const Joint& joint : joints) {
        lean += joint.position * Vec3(1, 0, 1);
        total_flexibility += flexibility(joint);
    }
    for (Joint& joint : joints) joint.position -= lean * (flexibility(joint) / total_flexibility);
}

Result<> flatten(const JointGraph& graph, Skeleton& out) {
    out.clear();
    if (Result<> fits = check_limit(kLeafLimit, graph.leaves.size()); !fits) return fits;
    if (Result<> done = Flattener(graph, out).run(); !done) return done;
    const Vec3 size = out.bounds.size();
    out.scale = std::max({size.x, size.y, size.z, 1e-4F});
    return {};
}

}  // namespace tw
