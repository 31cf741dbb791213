#include "core/structure/steps/ramification.h"

#include <numeric>

namespace tw {
namespace {

// Saved trees depend on this number. It is apart from any generator's.
constexpr int kRamificationDraw = 235;

// A branch takes the seat that costs least in new wood plus this much of the way from the ground,
// as in Alpert et al. 1995. It is also the cosine of the angle at which forks then open.
constexpr float kPathWeight = 0.76F;

struct Seat {
    std::uint32_t stem;  // In the result.
    Node node;
};

class Ramifier {
public:
    Ramifier(const Skeleton& in, float share, Skeleton& out)
        : in_(in), share_(share), out_(out), fates_(in.stems.size()), hosts_(in.stems.size()) {}

    // Level by level and the longest first, so that every possible host is already placed.
    void add_stems() {
        std::vector<std::pair<int, float>> turns(in_.stems.size());
        for (std::uint32_t index = 0; index < in_.stems.size(); ++index) {
            const Stem& stem = in_.stems[index];
            fates_[index].axis = stem.is_fork ? fates_[stem.parent].axis : index;
            turns[index] =
                stem.is_fork ? turns[stem.parent]
                             : std::pair<int, float>(stem.level, stem.level > 0 ? -stem.length : 0);
        }
        std::vector<std::uint32_t> order(in_.stems.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return turns[index]; });
        for (const std::uint32_t index : order) add_stem(index);
    }

    void add_leaf(Placement leaf) {
        const std::uint32_t index = anchor_stem(leaf.anchor);
        const float arc = anchor_fraction(leaf.anchor) * in_.stems[index].span;
        if (arc < fates_[index].cut) return;
        const Seat seat = seat_of(index, arc);
        leaf.position += seat.node.position - node_at(in_.nodes_of(in_.stems[index]), arc).position;
        leaf.anchor = make_anchor(seat.stem, seat.node.arc / out_.stems[seat.stem].span);
        out_.leaves.push_back(leaf);
    }

private:
    struct Fate {
        std::uint32_t axis = 0;   // The stem that it is, or is a fork of.
        std::uint32_t index = 0;  // In the result.
        float cut = -kHuge;       // What lay before this arc is now shared with its host.
        float stretch = 1;
    };

    // Where a place on a stem has gone.
    Seat seat_of(std::uint32_t index, float arc) const {
        const Fate& fate = fates_[index];
        const Stem& stem = out_.stems[fate.index];
        if (fate.cut == -kHuge) return {fate.index, node_at(out_.nodes_of(stem), arc)};
        if (arc >= fate.cut)
            return {fate.index, node_at(out_.nodes_of(stem), (arc - fate.cut) * fate.stretch)};
        return {stem.parent,
                node_at(out_.nodes_of(out_.stems[stem.parent]), stem.attachment + arc - fate.cut)};
    }

    float cost_of(const Seat& seat, Vec3 tip) const {
        return glm::distance(seat.node.position, tip) +
               kPathWeight * (paths_[seat.stem] + seat.node.arc);
    }

    [[gnu::flatten]] Seat cheapest_seat(Seat best, const Stem& stem,
                                        std::span<const std::uint32_t> hosts) const {
        constexpr float kShortest = 0.3F;    // Of its former reach.
        constexpr float kNarrowest = 0.93F;  // The cosine of a fork's angle.
        constexpr std::size_t kMostHosts = 64;
        constexpr int kSeats = 5;
        constexpr float kFirstSeat = 0.1F;  // These are shares of the host's length.
        constexpr float kBetweenSeats = 0.13F;
        constexpr float kLastSeat = kFirstSeat + kSeats * kBetweenSeats;
        const std::span<const Node> own = in_.nodes_of(stem);
        const Vec3 tip = own.back().position;
        const float reach = glm::distance(own[0].position, tip);
        float least = cost_of(best, tip);
        for (const std::uint32_t host : hosts.first(std::min(hosts.size(), kMostHosts))) {
            const std::span<const Node> nodes = out_.nodes_of(out_.stems[host]);
            const float length_of_host = out_.stems[host].length;
            // No seat could cost less than one on a host that ran straight for the tip.
            if (glm::distance(nodes[0].position, tip) > reach + length_of_host ||
                cost_of({host, nodes[0]}, tip) - (1 - kPathWeight) * kLastSeat * length_of_host >=
                    least)
                continue;
            const float phase = uniform(derive(stem.key, out_.stems[host].key), kRamificationDraw);
            for (int step = 0; step < kSeats; ++step) {
                const float along = kFirstSeat + kBetweenSeats * (static_cast<float>(step) + phase);
                const Seat seat{host, node_at(nodes, mix(nodes[0].arc, nodes.back().arc, along))};
                const float cost = cost_of(seat, tip);
                const Vec3 way = tip - seat.node.position;
                const float length = glm::length(way);
                if (cost >= least || length < kShortest * reach || length > reach ||
                    glm::dot(way, direction_at(nodes, seat.node.arc)) > kNarrowest * length)
                    continue;
                least = cost;
                best = seat;
            }
        }
        return best;
    }

    // Keeps as much of its outer end as reaches the seat, and bends that across.
    void move_to(const Seat& seat, Stem& stem, Fate& fate) {
        const std::span<const Node> nodes = in_.nodes_of(stem);
        const Node tip = nodes.back();
        const float kept = std::clamp(glm::distance(seat.node.position, tip.position) /
                                          (glm::distance(nodes[0].position, tip.position) + 1e-20F),
                                      0.1F, 1.F);
        fate.cut = mix(tip.arc, nodes[0].arc, kept);
        const Vec3 shift = seat.node.position - node_at(nodes, fate.cut).position;
        const int pieces = std::max(round_to_int(kept * static_cast<float>(nodes.size() - 1)),
                                    std::min<int>(2, static_cast<int>(nodes.size()) - 1));
        course_.clear();
        float length = 0;
        for (int piece = 0; piece <= pieces; ++piece) {
            const float along = static_cast<float>(piece) / static_cast<float>(pieces);
            Node node = node_at(nodes, mix(fate.cut, tip.arc, along));
            node.position += shift * (1 - along) * (1 - 0.4F * along);
            node.radius = std::min(node.radius, seat.node.radius);
            if (piece > 0) length += glm::distance(course_.back().position, node.position);
            course_.push_back({node.position, node.radius, along});
        }
        for (Node& node : course_) node.arc *= length;
        fate.stretch = length / std::max(tip.arc - fate.cut, 1e-20F);
        stem.span = std::max(length + (stem.span - tip.arc) * fate.stretch, 1e-6F);
        stem.is_fork = false;
        stem.lobes = 0;
    }

    void add_stem(std::uint32_t index) {
        Stem stem = in_.stems[index];
        Fate& fate = fates_[index];
        fate.index = out_.stems.size();
        course_.assign(in_.nodes_of(stem).begin(), in_.nodes_of(stem).end());
        if (stem.parent == kNoStem) {
            paths_.push_back(0);
            out_.add_stem(stem, course_);
            return;
        }
        const Stem& axis = in_.stems[fate.axis];
        const Seat home = seat_of(stem.parent, stem.attachment);
        Seat seat = home;
        if (stem.level > 0) {
            std::vector<std::uint32_t>& sisters = hosts_[fates_[axis.parent].axis];
            if (!stem.is_fork && uniform(stem.key, kRamificationDraw) < share_)
                seat = cheapest_seat(home, stem, sisters);
            sisters.push_back(fate.index);
        }
        if (seat.stem != home.stem || fates_[stem.parent].cut != -kHuge) move_to(seat, stem, fate);
        stem.parent = seat.stem;
        stem.attachment = seat.node.arc;
        stem.level = std::min(out_.stems[seat.stem].level + (stem.is_fork ? 0 : 1), 255);
        paths_.push_back(paths_[seat.stem] + seat.node.arc - course_[0].arc);
        out_.add_stem(stem, course_);
    }

    const Skeleton& in_;
    float share_;
    Skeleton& out_;
    std::vector<Fate> fates_;
    std::vector<std::vector<std::uint32_t>> hosts_;  // By axis: its branches in the result.
    std::vector<float> paths_;  // From the ground to arc 0 of each stem in the result.
    std::vector<Node> course_;
};

}  // namespace

void ramify(const Skeleton& in, float share, Skeleton& out) {
    out.start_from(in);
    Ramifier ramifier(in, share, out);
    ramifier.add_stems();
    for (const Placement& leaf : in.leaves) ramifier.add_leaf(leaf);
}

}  // namespace tw
