#include "core/structure/steps/scanned_wood.h"

#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "core/structure/scan/stored_wood.h"
#include "core/structure/scan/voxels.h"
#include "core/structure/steps/cut_ends.h"
#include "core/structure/steps/foliage_cover.h"
#include "core/structure/steps/graft.h"

namespace tw {
namespace {

constexpr float kCellsInTree = 11;
constexpr float kMostCrowding = 1.1F;  // Beside the species' own foliage.
constexpr float kSprayInCells = 0.55F;
constexpr Vec2 kSprayReaches(0.6F, 2.2F);  // The least and the most, beside the usual.
constexpr float kBearingInSprays = 3.2F;   // The stretch of a stem that gets them.

// Saved trees depend on these numbers. They are apart from any generator's.
enum class ScanDraw : std::uint8_t { joint = 240, seed = 241, spray = 242 };

JointGraph graph_of(const scan::TracedWood& wood, const ScannedWood& settings) {
    JointGraph graph;
    graph.joints.reserve(wood.size());
    for (std::uint32_t index = 0; const scan::TracedJoint& joint : wood) {
        graph.joints.push_back({derive(0, ScanDraw::joint, index++), joint.position * settings.size,
                                joint.radius * settings.size * settings.thickness, joint.parent,
                                joint.continues, !joint.continues});
    }
    return graph;
}

// About how many pieces of the canopy each stem will bear. A tree that has none is filled by its
// twigs.
std::vector<float> foliage_of(const Skeleton& tree, const Document& document) {
    const std::vector<CanopyLayer> canopy = canopy_of(document.layers);
    std::vector<float> amounts(tree.stems.size(), canopy.empty() ? 1 : 0);
    for (const CanopyLayer& layer : canopy) {
        if (layer.rule.bearer == Bearer::generator) {
            for (const Placement& leaf : tree.leaves) ++amounts[anchor_stem(leaf.anchor)];
            continue;
        }
        for (std::size_t stem = 0; stem < amounts.size(); ++stem)
            amounts[stem] += usual_placements(tree, tree.stems[stem], layer.rule);
    }
    return amounts;
}

class Twigger {
public:
    Twigger(const Skeleton& species, const Document& document, Skeleton& tree)
        : document_(document),
          species_(species),
          tree_(tree),
          side_(std::min(
              std::max(tree.scale / kCellsInTree, 0.2F * foliage_reach(document, species) + 0.05F),
              2.F)) {}

    void run() {
        const std::vector<float> foliage = foliage_of(species_.tree(), document_);
        choose_sprays(foliage);
        std::unordered_map<Key, float> amounts;
        for (std::uint32_t stem = 0; stem < foliage.size(); ++stem) {
            if (foliage[stem] > 0) amounts[cell_of_stem(species_.tree(), stem)] += foliage[stem];
        }
        if (amounts.empty()) return;
        const float usual = std::min(std::accumulate(foliage.begin(), foliage.end(), 0.F) /
                                         static_cast<float>(amounts.size()),
                                     most_in_a_cell());
        const float wanted = document_.scan.twigs * usual;
        amounts = thin_to(std::max(wanted, usual) * kMostCrowding);
        // One round after another, so that the seats of a cell share its sprays.
        constexpr int kMostRounds = 5;
        const std::vector<Seat> seats = seats_of_tree();
        for (int round = 0; round < kMostRounds && !sprays_.empty(); ++round) {
            for (const Seat& seat : seats) {
                const Key draws = derive(seat.key, ScanDraw::spray, round);
                const Spray spray = spray_for(seat, draws);
                const Vec3 way = way_of(spray, seat, draws);
                float& amount = amounts[cell_of(seat.place + way * (0.6F * spray.reach))];
                if (amount + spray.amount * unit_field(draws, 0) >= wanted) continue;
                amount += spray.amount;
                species_.graft(
                    spray.stem,
                    {draws, seat.stem, seat.arc, upright_turn(spray.way, way), spray.scale}, tree_);
            }
        }
    }

private:
    // One of the species' twigs, with all that it bears.
    struct Spray {
        std::uint32_t stem;
        float scale;
        float amount;
        float reach;
        Vec3 way;
    };
    struct Seat {
        Key key;
        Vec3 place;
        std::uint32_t stem;
        float arc;
        float room;  // How far a spray may reach from it, and keep within the crown.
    };

    Key cell_of(Vec3 place) const { return scan::key_of_cell(scan::cell_at(place, side_)); }
    Key cell_of_stem(const Skeleton& tree, std::uint32_t stem) const {
        const std::span<const Node> nodes = tree.nodes_of(tree.stems[stem]);
        return cell_of(nodes[nodes.size() * 3 / 4].position);
    }
    float spray_reach() const { return kSprayInCells * side_; }

    // A bonsai's tiny shoots, as dense on a forest tree, would be millions.
    float most_in_a_cell() const {
        constexpr float kMostInTree = 80'000;
        std::unordered_set<Key> cells;
        for (std::uint32_t stem = 0; stem < tree_.stems.size(); ++stem)
            cells.insert(cell_of_stem(tree_, stem));
        return (document_.has_plain_leaves() ? 4 : 1) * kMostInTree /
               static_cast<float>(cells.size());
    }

    // A tree bears few leaves on the short sprouts of its trunk and boughs.
    std::vector<bool> find_stubs() const {
        constexpr float kLongestInRadii = 5;      // Of its parent.
        constexpr float kLongestOnBough = 0.06F;  // These two are shares of the tree's size.
        constexpr float kRestOfBough = 0.22F;
        std::vector<bool> is_stub(tree_.stems.size());
        for (std::size_t index = 0; index < is_stub.size(); ++index) {
            const Stem& stem = tree_.stems[index];
            if (stem.parent == kNoStem) continue;
            const Stem& parent = tree_.stems[stem.parent];
            const bool is_on_bough = parent.length - stem.attachment > kRestOfBough * tree_.scale;
            is_stub[index] =
                is_stub[stem.parent] ||
                (is_on_bough && reaches_[index] < kLongestOnBough * tree_.scale) ||
                reaches_[index] <
                    kLongestInRadii * node_at(tree_.nodes_of(parent), stem.attachment).radius;
        }
        return is_stub;
    }

    // A fine scan shows twigs that the species' shoots stand for, and they cannot all bear those.
    // The long ones, which give the crown its outline, come first. Returns what is left in each
    // cell.
    std::unordered_map<Key, float> thin_to(float most) {
        const std::vector<float> foliage = foliage_of(tree_, document_);
        std::vector<std::uint32_t> order(foliage.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(),
                                 [&](std::uint32_t stem) { return reaches_[stem]; });
        std::unordered_map<Key, float> amounts;
        for (const std::uint32_t stem : order) {
            float& amount = amounts[cell_of_stem(tree_, stem)];
            if (amount >= most || is_stub_[stem])
                tree_.stems[stem].vigour = Vigour::dormant;
            else
                amount += foliage[stem];
        }
        return amounts;
    }

    void choose_sprays(std::vector<float> amounts) {
        constexpr std::ptrdiff_t kChoice = 96;
        const Skeleton& own = species_.tree();
        std::vector<std::pair<float, std::uint32_t>> misfits;
        for (auto index = static_cast<std::uint32_t>(own.stems.size()); index-- > 0;) {
            const Stem& stem = own.stems[index];
            if (stem.parent == kNoStem || !stem.is_live_branch()) continue;
            amounts[stem.parent] += amounts[index];
            // Each is judged against a size of its own, so that there are sprays of many.
            const float wanted = spray_reach() * mix(kSprayReaches.x, kSprayReaches.y,
                                                     square(unit_field(stem.key, 1)));
            if (amounts[index] > 0 && species_.reach_of(index) > 0)
                misfits.emplace_back(
                    std::abs(std::log(species_.reach_of(index) / wanted)) *
                            std::sqrt(spray_reach() / wanted) +
                        0.1F * unit_field(stem.key, 0) * square(spray_reach() / wanted),
                    index);
        }
        const auto last = misfits.begin() + std::min(kChoice, std::ssize(misfits));
        std::ranges::partial_sort(misfits, last);
        for (const auto& [misfit, index] : std::span(misfits.begin(), last)) {
            const std::span<const Node> nodes = own.nodes_of(own.stems[index]);
            const float scale =
                std::min(kSprayReaches.y * spray_reach() / species_.reach_of(index), 1.F);
            sprays_.push_back({index, scale, amounts[index] * std::max(scale, 0.2F),
                               scale * species_.reach_of(index),
                               normalize_or(nodes.back().position - nodes[0].position, kUp)});
        }
    }

    // Along the last stretch of each stem, in an order of their own.
    std::vector<Seat> seats_of_tree() const {
        const float spacing = 0.25F * spray_reach();
        const float stretch = kBearingInSprays * spray_reach();
        std::vector<Seat> seats;
        for (std::uint32_t index = 0; index < tree_.stems.size(); ++index) {
            const Stem& stem = tree_.stems[index];
            const std::span<const Node> nodes = tree_.nodes_of(stem);
            if (is_stub_[index]) continue;
            for (int place = 0;; ++place) {
                const Key key = derive(stem.key ^ derive(0, ScanDraw::seed, document_.seed),
                                       ScanDraw::seed, place);
                const float back = spacing * (static_cast<float>(place) + unit_field(key, 0));
                if (back > std::min(stretch, 0.75F * stem.length) && place > 0) break;
                const float arc =
                    std::max(stem.length - back, 0.5F * stem.length * unit_field(key, 1));
                seats.push_back({key, node_at(nodes, arc).position, index, arc,
                                 0.7F * spray_reach() + 0.6F * (stem.length - arc)});
            }
        }
        std::ranges::sort(seats, {}, &Seat::key);
        return seats;
    }

    // Of a few, the one that best fills the seat's room.
    Spray spray_for(const Seat& seat, Key draws) const {
        constexpr float kMostOverreach = 1.4F;
        std::array<const Spray*, 3> some{};
        for (std::uint32_t i = 0; i < some.size(); ++i)
            some.at(i) = &sprays_[derive(draws, 0, i) % sprays_.size()];
        Spray best = *std::ranges::min(
            some, {}, [&](const Spray* spray) { return std::abs(spray->reach - seat.room); });
        const float shrinking = std::min(kMostOverreach * seat.room / best.reach, 1.F);
        for (float* size : {&best.scale, &best.reach, &best.amount}) *size *= shrinking;
        return best;
    }

    // It keeps much of its own slope, and leans along its new stem.
    Vec3 way_of(const Spray& spray, const Seat& seat, Key draws) const {
        const Vec3 along = direction_at(tree_.nodes_of(tree_.stems[seat.stem]), seat.arc);
        return normalize_or(
            glm::angleAxis(kTau * unit_field(draws, 1), kUp) * spray.way + 0.7F * along, spray.way);
    }

    const Document& document_;
    Donor species_;
    Skeleton& tree_;
    std::vector<float> reaches_ = stem_reaches(tree_);  // Of the scanned stems.
    std::vector<bool> is_stub_ = find_stubs();
    float side_;  // Of the cells in which foliage is counted.
    std::vector<Spray> sprays_;
};

}  // namespace

void clothe_scanned_wood(const Skeleton& species, const Document& document,
                         const scan::TracedWood& wood, Skeleton& out) {
    out.start_from(species);
    // A stored text is too short to pass the limits.
    std::ignore = flatten(graph_of(wood, document.scan), out);
    if (document.scan.has_cut_ends)
        grow_from_cut_ends(Donor(species), document, out);
    else
        Twigger(species, document, out).run();
}

Skeleton measured_skeleton(const ScannedWood& scan) {
    Skeleton skeleton;
    std::ignore = flatten(graph_of(*scan::read_stored(scan.wood), {}), skeleton);
    return skeleton;
}

}  // namespace tw
