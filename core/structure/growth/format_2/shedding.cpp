#include "core/structure/growth/format_2/shedding.h"

namespace tw::growth {
namespace {

constexpr float kLeafyLength = 2.6F * kFlush;  // From the tip of a branch.
constexpr float kLeastReturn = 0.2F;
constexpr int kFlushesOfGrace = 3;
constexpr float kUpkeepOfLimb = 128;

bool is_leafy(const Axis& axis, const LiveShoot& shoot) {
    return any_of(axis.role == Role::hanging,
                  all_of(axis.is_growing, axis.length - shoot.arc < kLeafyLength));
}

// A large limb and a spur are both shed only at a lower light.
bool earns_too_little(const LiveShoot& shoot, Role role) {
    float thrift = role == Role::spur ? 2 : 1;
    if (shoot.upkeep > kUpkeepOfLimb) thrift += 0.2F * log2_of(shoot.upkeep / kUpkeepOfLimb);
    return shoot.earned * thrift < kLeastReturn * shoot.upkeep;
}

// `parent` is the place of its parent among those that live on.
bool starves(const SpeciesTree& tree, std::uint32_t node, std::uint32_t parent) {
    const LiveShoot& shoot = tree.living[node];
    const Axis& axis = tree.axes[shoot.branch];
    if (shoot.is_ordinary) return earns_too_little(shoot, axis.role);
    const Branch& branch = tree.plant.branches[shoot.branch];
    if (axis.role == Role::trunk || parent == 0) return false;
    if (axis.role == Role::sprout) return tree.plant.years - branch.year > 4 * kFlushesOfGrace;
    // A weeping branch is shed only with its parent.
    if (axis.role == Role::hanging) return shoot.is_first && tree.light[node] < kLeastReturn;
    const bool is_on_bole = shoot.is_first && axis.level == 1 &&
                            (branch.root.y < tree.crown.bole ||
                             tree.is_between_tiers(parent, tree.record_of(node).key));
    return is_on_bole || earns_too_little(shoot, axis.role);
}

void record_bareness(const LiveShoot& shoot, Plant& plant) {
    plant.shoots[shoot.record].bare_from = shoot.leafy_until + 1;
}

}  // namespace

void survey(SpeciesTree& tree) {
    const std::span<LiveShoot> living = tree.living;
    const int year = tree.plant.years;
    Buffer<Vec3> foliage(living.size());
    std::size_t leafy = 0;
    for (std::size_t node = 1; node < living.size(); ++node) {
        LiveShoot& shoot = living[node];
        const bool has_leaves =
            all_of(shoot.leafy_until == year - 1, is_leafy(tree.axes[shoot.branch], shoot));
        const auto count = static_cast<std::uint16_t>(has_leaves);
        shoot.leafy_until += count;
        shoot.earned = count;
        foliage[leafy] = tree.tips[node];
        leafy += count;
    }
    tree.canopy.measure(std::span(foliage).first(leafy));
    tree.plant.undergrowth.push_back(tree.crown.base);
    tree.canopy.light_at(tree.tips, tree.crown.base, tree.light);
    for (std::size_t node = 0; node < living.size(); ++node) {
        living[node].earned *= tree.light[node];
        living[node].upkeep = 1;
    }
    for (std::size_t node = living.size(); node-- > 1;) {
        LiveShoot& parent = living[living[node].parent];
        parent.earned += living[node].earned;
        parent.upkeep += living[node].upkeep;
    }
}

// Survivors are compacted in place. A branch on survival would mispredict, so each is written to
// both lists, and only one keeps it.
[[gnu::flatten]] void shed(SpeciesTree& tree) {
    const std::span<LiveShoot> living = tree.living;
    Buffer<std::uint32_t> new_place(living.size());  // kNoJoint for the dead.
    Buffer<LiveShoot> dead(living.size());
    new_place[0] = 0;
    std::uint32_t kept = 1;
    for (std::uint32_t node = 1; node < living.size(); ++node) {
        const LiveShoot& shoot = living[node];
        const std::uint32_t parent = new_place[shoot.parent];
        const bool is_cut_off = parent == kNoJoint;
        const bool dies =
            any_of(is_cut_off, all_of(tree.plant.years - shoot.year >= kFlushesOfGrace,
                                      starves(tree, node, is_cut_off ? 0 : parent)));
        new_place[node] = kept | -static_cast<std::uint32_t>(dies);
        tree.axes[shoot.branch].last = kept;
        dead[node - kept] = living[kept] = shoot;
        living[kept].parent = parent;
        tree.tips[kept] = tree.tips[node];
        tree.light[kept] = tree.light[node];
        kept += dies ? 0 : 1;
    }
    for (const LiveShoot& shoot : std::span(dead).first(living.size() - kept)) {
        tree.plant.shoots[shoot.record].shed_in = tree.plant.years;
        record_bareness(shoot, tree.plant);
        tree.axes[shoot.branch].is_growing = false;
        if (shoot.is_first) tree.cells.shed_branch(shoot.branch);
    }
    tree.living.resize(kept);
    tree.tips.resize(kept);
    tree.light.resize(kept);
    std::size_t growing = 0;
    for (const std::uint32_t branch : tree.growing) {
        tree.growing[growing] = branch;
        growing += tree.axes[branch].is_growing ? 1 : 0;
    }
    tree.growing.resize(growing);
}

void record_bare_wood(SpeciesTree& tree) {
    for (const LiveShoot& shoot : std::span(tree.living).subspan(1))
        record_bareness(shoot, tree.plant);
}

}  // namespace tw::growth
