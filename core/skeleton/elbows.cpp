#include "core/skeleton/elbows.h"

namespace tw {
namespace {

// Saved trees depend on this number. It is apart from any generator's.
constexpr int kElbowDraw = 210;

struct Elbow {
    float arc;
    Vec3 shift;
    float swell;
};

class Kinker {
public:
    Kinker(const Skeleton& in, float amount, Skeleton& out)
        : in_(in), amount_(amount), out_(out), first_(in.stems.size() + 1) {}

    [[gnu::flatten]] void add_stem(std::uint32_t index) {
        Stem& stem = out_.stems.emplace_back(in_.stems[index]);
        const std::span<const Node> nodes = in_.nodes_of(stem);
        plan_elbows(stem, nodes);
        first_[index + 1] = elbows_.size();
        const std::span<const Elbow> elbows = elbows_of(index);
        stem.first_node = out_.nodes.size();
        const auto add = [&](Node node) {
            const auto [before, t] = place_on(elbows, node.arc);
            node.position += mix(elbows[before].shift, elbows[before + 1].shift, t);
            node.radius *= mix(elbows[before].swell, elbows[before + 1].swell, t);
            out_.nodes.push_back(node);
            out_.bounds.add(node.position);
        };
        std::size_t next = 1;
        for (const Node& node : nodes) {
            for (; next + 1 < elbows.size() && elbows[next].arc < node.arc + node.radius; ++next) {
                // One that falls at a node needs none of its own.
                const Node at = node_at(nodes, elbows[next].arc);
                if (at.arc < node.arc - node.radius && at.arc > out_.nodes.back().arc + at.radius)
                    add(at);
            }
            add(node);
        }
        stem.node_count = out_.nodes.size() - stem.first_node;
    }

    Vec3 shift_at(std::uint32_t stem, float arc) const {
        if (stem == kNoStem) return Vec3(0);
        const std::span<const Elbow> elbows = elbows_of(stem);
        const auto [before, t] = place_on(elbows, arc);
        return mix(elbows[before].shift, elbows[before + 1].shift, t);
    }

private:
    std::span<const Elbow> elbows_of(std::uint32_t stem) const {
        return std::span(elbows_).subspan(first_[stem], first_[stem + 1] - first_[stem]);
    }

    // Thick wood has long since grown over its small elbows, so theirs are further apart.
    void plan_elbows(const Stem& stem, std::span<const Node> nodes) {
        constexpr float kRadiiApart = 7;
        constexpr float kLeastApart = 0.016F;  // Of the tree's size.
        constexpr float kSwing = 0.2F;         // Of the distance between two.
        constexpr int kMostElbows = 24;
        const Vec3 foot = shift_at(stem.parent, stem.attachment);
        const float length = nodes.back().arc - nodes[0].arc;
        const float swing = kSwing * amount_ * (stem.parent == kNoStem ? 0.35F : 1);
        elbows_.push_back({nodes[0].arc, foot, 1});
        Vec3 last(0);
        for (int count = 0; elbows_.back().arc < nodes.back().arc || count == 0; ++count) {
            const Key draws = derive(stem.key, kElbowDraw, count);
            const float from = elbows_.back().arc;
            const float step =
                std::max(kRadiiApart * node_at(nodes, from).radius + kLeastApart * in_.scale,
                         length / kMostElbows) *
                mix(0.55F, 1.5F, unit_field(draws, 3));
            const float arc = std::min(from + step, nodes.back().arc);
            const Vec3 along = direction_at(nodes, arc);
            Vec3 aside(signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2));
            // Each leans away from the last, which makes a zigzag.
            aside -= 0.5F * last;
            last = aside -= along * glm::dot(aside, along);
            elbows_.push_back(
                {arc, foot + aside * (swing * (arc - from)),
                 1 + 0.1F * std::min(amount_, 1.F) * signed_uniform(draws, kElbowDraw)});
            if (!(arc > from)) break;
        }
    }

    const Skeleton& in_;
    float amount_;
    Skeleton& out_;
    std::vector<Elbow> elbows_;
    std::vector<std::size_t> first_;  // Of each stem's elbows, and then their end.
};

}  // namespace

void add_elbows(const Skeleton& in, float amount, Skeleton& out) {
    out.start_from(in);
    Kinker kinker(in, amount, out);
    for (std::uint32_t index = 0; index < in.stems.size(); ++index) kinker.add_stem(index);
    for (Placement leaf : in.leaves) {
        const std::uint32_t stem = anchor_stem(leaf.anchor);
        leaf.position += kinker.shift_at(stem, anchor_fraction(leaf.anchor) * in.stems[stem].span);
        out.leaves.push_back(leaf);
    }
}

}  // namespace tw
