#include "core/structure/steps/hand_edits.h"

#include <optional>
#include <unordered_map>

namespace tw {
namespace {

// Saved trees depend on these numbers.
enum class Reroll : std::uint8_t { start = 1, stem = 2, wander = 3 };

Quat rotation_by(Vec3 radians) {
    const float angle = glm::length(radians);
    return angle < 1e-7F ? Quat(1, 0, 0, 0) : glm::angleAxis(angle, radians / angle);
}

// A place on a stem before and after the edits, and how far it has turned.
struct Carrier {
    Vec3 from{0};
    Vec3 to{0};
    Quat rotation{1, 0, 0, 0};

    Vec3 carry(Vec3 point) const { return to + rotation * (point - from); }
};

// What became of one stem.
struct Fate {
    std::uint32_t index = kNoStem;  // In the result.
    bool is_moved = false;
    float stretch = 1;
    float arc_scale = 1;  // Forks share one span, so only the whole family's stretch scales it.
    float cut = kHuge;    // An arc of the original.
    Key roll = 0;
};

class Shaper {
public:
    Shaper(const Skeleton& grown, Skeleton& out)
        : grown_(grown), out_(out), fates_(grown.stems.size()), rotations_(grown.nodes.size()) {}

    bool reaches(const Stem& stem) const {
        if (stem.parent == kNoStem) return true;
        const Fate& parent = fates_[stem.parent];
        return parent.index != kNoStem && stem.attachment < parent.cut;
    }

    void add_stem(std::uint32_t index, const StemEdit& edit) {
        Stem stem = grown_.stems[index];
        const std::span<const Node> nodes = grown_.nodes_of(stem);
        const Fate parent = stem.parent == kNoStem ? Fate{} : fates_[stem.parent];
        Fate fate = inherited(stem, parent, edit);
        if (edit.keep < 1) {
            // A trunk keeps a stump, so that there is always a tree.
            constexpr float kShortest = 0.02F;
            fate.cut = stem.span * std::max(edit.keep, stem.parent == kNoStem ? kShortest : 0);
            if (fate.cut < nodes[0].arc + kShortest / 2 * stem.span) return;
        }
        fate.index = out_.stems.size();
        fates_[index] = fate;

        const auto first = static_cast<std::uint32_t>(out_.nodes.size());
        out_.nodes.insert(out_.nodes.end(), nodes.begin(), nodes.end());
        if (fate.is_moved)
            move_nodes(stem, fate, edit.bend * kDegree, {&out_.nodes[first], nodes.size()});
        // Its children find their places on the whole stem, so the cut comes last.
        stem.first_node = first;
        stem.is_dead = stem.is_dead || edit.is_dead ||
                       (parent.index != kNoStem && out_.stems[parent.index].is_dead);
        stem.is_broken = stem.is_broken || edit.is_broken;
        stem.parent = parent.index;
        stem.attachment *= parent.arc_scale;
        stem.span *= fate.arc_scale;
        stem.length *= fate.stretch;
        out_.stems.push_back(stem);
    }

    void add_leaf(Placement leaf) {
        const std::uint32_t stem = anchor_stem(leaf.anchor);
        const Fate& fate = fates_[stem];
        const float arc = anchor_fraction(leaf.anchor) * grown_.stems[stem].span;
        if (fate.index == kNoStem || arc > fate.cut || out_.stems[fate.index].is_dead) return;
        if (fate.is_moved) {
            const Carrier carrier = carrier_at(stem, arc);
            leaf.position = carrier.carry(leaf.position);
            leaf.orientation = pack(carrier.rotation * unpack(leaf.orientation));
        }
        leaf.anchor = make_anchor(fate.index, anchor_fraction(leaf.anchor));
        out_.leaves.push_back(leaf);
    }

    void cut_stems() {
        for (const Fate& fate : fates_) {
            if (fate.index == kNoStem) continue;
            Stem& stem = out_.stems[fate.index];
            const std::span<Node> nodes(&out_.nodes[stem.first_node], stem.node_count);
            if (const float arc = fate.cut * fate.arc_scale; arc < nodes.back().arc) {
                const auto [before, t] = place_on<Node>(nodes, arc);
                Node& end = nodes[before + 1];
                stem.length *= (arc - nodes[0].arc) / (nodes.back().arc - nodes[0].arc);
                end = {mix(nodes[before].position, end.position, t),
                       mix(nodes[before].radius, end.radius, t), arc};
                stem.node_count = before + (t < 1e-3F && before > 0 ? 1 : 2);
            }
            for (const Node& node : nodes.first(stem.node_count)) out_.bounds.add(node.position);
        }
    }

private:
    static Fate inherited(const Stem& stem, const Fate& parent, const StemEdit& edit) {
        Fate fate{.stretch = edit.length};
        if (parent.roll != 0) {
            fate.roll = derive(parent.roll ^ stem.key, Reroll::stem);
            if (!stem.is_drawn)
                fate.stretch *= 1 + (stem.is_fork ? 0.15F : 0.3F) * signed_field(fate.roll, 0);
        }
        if (edit.roll != 0) fate.roll = derive(stem.key, Reroll::start, edit.roll);
        fate.arc_scale = stem.is_fork ? parent.arc_scale : fate.stretch;
        if (stem.is_fork) fate.stretch *= parent.stretch;
        fate.is_moved =
            parent.is_moved || fate.roll != 0 || edit.length != 1 || edit.bend != Vec3(0);
        return fate;
    }

    Carrier carrier_at(std::uint32_t stem, float arc) const {
        if (stem == kNoStem || !fates_[stem].is_moved) return {};
        const Stem& before = grown_.stems[stem];
        const std::span<const Node> old_nodes = grown_.nodes_of(before);
        const std::span<const Node> new_nodes = out_.nodes_of(out_.stems[fates_[stem].index]);
        const auto [i, t] = place_on(old_nodes, arc);
        return {mix(old_nodes[i].position, old_nodes[i + 1].position, t),
                mix(new_nodes[i].position, new_nodes[i + 1].position, t),
                rotations_[before.first_node + i]};
    }

    void move_nodes(const Stem& stem, const Fate& fate, Vec3 bend, std::span<Node> moved) {
        const std::span<const Node> nodes = grown_.nodes_of(stem);
        const Carrier foot = carrier_at(stem.parent, stem.attachment);
        // A new heading is about the vertical, so that what rose or wept still does.
        const bool is_rolled = fate.roll != 0 && !stem.is_drawn;
        const bool inherits_roll = stem.parent != kNoStem && fates_[stem.parent].roll != 0;
        const float heading =
            is_rolled ? (inherits_roll ? 1.1F : 0.3F) * signed_field(fate.roll, 1) : 0;
        moved[0].position = foot.carry(nodes[0].position);
        for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
            const float along = saturate(((nodes[i].arc + nodes[i + 1].arc) / 2 - nodes[0].arc) /
                                         std::max(nodes.back().arc - nodes[0].arc, 1e-12F));
            // The turn grows along the stem, and its mean is the whole bend. Sides are free to
            // swing at the foot, but a trunk or a fork must leave it as it did.
            const float share = stem.is_fork || stem.parent == kNoStem ? 2 * along : 0.5F + along;
            const Vec3 wander = is_rolled ? wander_at(fate.roll, along) : Vec3(0);
            const Quat rotation =
                glm::normalize(rotation_by(bend * share) *
                               rotation_by(kUp * (heading * share) + wander) * foot.rotation);
            rotations_[stem.first_node + i] = rotation;
            moved[i + 1].position =
                moved[i].position +
                rotation * (nodes[i + 1].position - nodes[i].position) * fate.stretch;
        }
        for (Node& node : moved) node.arc *= fate.arc_scale;
    }

    // Smooth, and nothing at the foot.
    static Vec3 wander_at(Key roll, float along) {
        Vec3 sum(0);
        for (std::uint32_t wave = 1; wave <= 3; ++wave) {
            const Key draws = derive(roll, Reroll::wander, wave);
            sum += Vec3(signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2)) *
                   std::sin(kPi * static_cast<float>(wave) * along);
        }
        return 0.16F * sum;
    }

    const Skeleton& grown_;
    Skeleton& out_;
    std::vector<Fate> fates_;
    Buffer<Quat>
        rotations_;  // Of the piece after each node of the original; set only where it moved.
};

}  // namespace

void apply_edits(const Skeleton& grown, std::span<const StemEdit> edits, Skeleton& out) {
    assert(&grown != &out);
    out.start_from(grown);

    std::unordered_map<Key, const StemEdit*> waiting;
    for (const StemEdit& edit : edits) waiting[edit.stem] = &edit;
    Shaper shaper(grown, out);
    for (std::uint32_t index = 0; index < grown.stems.size(); ++index) {
        const auto own = waiting.extract(grown.stems[index].key);
        if (!shaper.reaches(grown.stems[index])) continue;
        shaper.add_stem(index, own.empty() ? StemEdit{} : *own.mapped());
    }
    for (const Placement& leaf : grown.leaves) shaper.add_leaf(leaf);
    shaper.cut_stems();
}

}  // namespace tw
