#include "core/structure/steps/elbows.h"
#include "core/base/jobs.h"

namespace tw {
namespace {

// Saved trees depend on this number. It is apart from any generator's.
constexpr int kElbowDraw = 210;

struct Elbow {
    float arc;
    Vec3 shift;
    float swell;
};

constexpr std::size_t kStemsAChunk = 512;

class Kinker {
public:
    Kinker(const Skeleton& in, float amount)
        : in_(in),
          amount_(amount),
          chunks_(chunk_count(in.stems.size(), kStemsAChunk)),
          elbows_(in.stems.size()) {
        for_each_chunk(in.stems.size(), kStemsAChunk, [&](Chunk chunk) { plan_chunk(chunk); });
        // Parents come first, and carry their children along.
        for (std::size_t index = 0; index < in.stems.size(); ++index) {
            const Vec3 foot = shift_at(in.stems[index].parent, in.stems[index].attachment);
            for (Elbow& elbow : elbows_[index]) elbow.shift += foot;
        }
    }

    [[gnu::flatten]] void add_nodes(std::size_t index, Buffer<Node>& out, Box& bounds) const {
        const std::span<const Node> nodes = in_.nodes_of(in_.stems[index]);
        const std::span<const Elbow> elbows = elbows_[index];
        const auto add = [&](Node node) {
            const auto [before, t] = place_on(elbows, node.arc);
            node.position += mix(elbows[before].shift, elbows[before + 1].shift, t);
            node.radius *= mix(elbows[before].swell, elbows[before + 1].swell, t);
            out.push_back(node);
            bounds.add(node.position);
        };
        std::size_t next = 1;
        for (const Node& node : nodes) {
            for (; next + 1 < elbows.size() && elbows[next].arc < node.arc + node.radius; ++next) {
                // One that falls at a node needs none of its own.
                const Node at = node_at(nodes, elbows[next].arc);
                if (at.arc < node.arc - node.radius && at.arc > out.back().arc + at.radius) add(at);
            }
            add(node);
        }
    }

    Vec3 shift_at(std::uint32_t stem, float arc) const {
        if (stem == kNoStem) return Vec3(0);
        const std::span<const Elbow> elbows = elbows_[stem];
        const auto [before, t] = place_on(elbows, arc);
        return mix(elbows[before].shift, elbows[before + 1].shift, t);
    }

private:
    [[gnu::flatten]] void plan_chunk(Chunk chunk) {
        std::vector<Elbow> planned;
        planned.reserve(4 * kStemsAChunk);
        std::array<std::size_t, kStemsAChunk + 1> first{};
        for (std::size_t own = 0; own < chunk.end - chunk.begin; ++own) {
            plan_elbows(in_.stems[chunk.begin + own], planned);
            first[own + 1] = planned.size();
        }
        const std::span<Elbow> all = chunks_[chunk.index] = std::move(planned);
        for (std::size_t own = 0; own < chunk.end - chunk.begin; ++own)
            elbows_[chunk.begin + own] = all.subspan(first[own], first[own + 1] - first[own]);
    }

    // Elbows are further apart on thick wood.
    void plan_elbows(const Stem& stem, std::vector<Elbow>& elbows) const {
        constexpr float kRadiiApart = 7;
        constexpr float kLeastApart = 0.016F;  // Of the tree's size.
        constexpr float kSwing = 0.2F;         // Of the distance between two.
        constexpr int kMostElbows = 24;
        const std::span<const Node> nodes = in_.nodes_of(stem);
        const float length = nodes.back().arc - nodes[0].arc;
        const float swing = kSwing * amount_ * (stem.parent == kNoStem ? 0.35F : 1);
        elbows.push_back({nodes[0].arc, Vec3(0), 1});
        Vec3 last(0);
        for (int count = 0; elbows.back().arc < nodes.back().arc || count == 0; ++count) {
            const Key draws = derive(stem.key, kElbowDraw, count);
            const float from = elbows.back().arc;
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
            elbows.push_back(
                {arc, aside * (swing * (arc - from)),
                 1 + 0.1F * std::min(amount_, 1.F) * signed_uniform(draws, kElbowDraw)});
            if (!(arc > from)) break;
        }
    }

    const Skeleton& in_;
    float amount_;
    std::vector<std::vector<Elbow>> chunks_;
    std::vector<std::span<Elbow>> elbows_;  // By stem.
};

}  // namespace

void add_elbows(const Skeleton& in, float amount, Skeleton& out) {
    assert(&in != &out);
    out.start_from(in);
    const Kinker kinker(in, amount);
    out.stems.resize(in.stems.size());
    std::vector<std::pair<Buffer<Node>, Box>> chunks(chunk_count(in.stems.size(), kStemsAChunk));
    for_each_chunk(in.stems.size(), kStemsAChunk, [&](Chunk chunk) {
        Buffer<Node> nodes;
        nodes.reserve(8 * kStemsAChunk);
        Box bounds;
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            const std::size_t before = nodes.size();
            kinker.add_nodes(index, nodes, bounds);
            (out.stems[index] = in.stems[index]).node_count = nodes.size() - before;
        }
        chunks[chunk.index] = {std::move(nodes), bounds};
    });
    for (const auto& [nodes, bounds] : chunks) {
        out.nodes.insert(out.nodes.end(), nodes.begin(), nodes.end());
        out.bounds.add(bounds);
    }
    for (std::uint32_t first = 0; Stem & stem : out.stems) {
        stem.first_node = first;
        first += stem.node_count;
    }
    for (Placement leaf : in.leaves) {
        const std::uint32_t stem = anchor_stem(leaf.anchor);
        leaf.position += kinker.shift_at(stem, anchor_fraction(leaf.anchor) * in.stems[stem].span);
        out.leaves.push_back(leaf);
    }
}

}  // namespace tw
