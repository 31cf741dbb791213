#include "core/generators/growth/shedding.h"

#include "core/base/jobs.h"

namespace tw::growth {
namespace {

constexpr float kLeafyLength = 2.6F * kFlush;  // From the tip of a branch.

bool is_leafy(const SpeciesTree& tree, std::uint32_t shoot) {
    const Axis& axis = tree.axes[tree.plant.shoots[shoot].branch];
    return axis.role == Role::hanging || (axis.is_growing && tree.from_tip(shoot) < kLeafyLength);
}

bool starves(const SpeciesTree& tree, std::uint32_t index) {
    constexpr float kLeastReturn = 0.2F;
    constexpr int kFlushesOfGrace = 3;
    const Shoot& shoot = tree.plant.shoots[index];
    const Branch& branch = tree.plant.branches[shoot.branch];
    const Role role = tree.axes[shoot.branch].role;
    const int age = tree.plant.years - shoot.year;
    if (role == Role::trunk || shoot.parent == 0 || age < kFlushesOfGrace) return false;
    if (role == Role::sprout) return tree.plant.years - branch.year > 4 * kFlushesOfGrace;
    // What hangs is fed from above, and goes as a whole.
    if (role == Role::hanging) return branch.first == index && shoot.light < kLeastReturn;
    const bool is_on_bole =
        branch.first == index && branch.level == 1 &&
        (branch.root.y < tree.crown.bole || tree.is_between_tiers(shoot.parent, shoot.key));
    // A large limb has reserves to live on, and a spur needs little.
    const float upkeep = tree.tallies[index].upkeep;
    const float thrift = role == Role::spur ? 2
                         : upkeep <= 128    ? 1
                                            : 1 + 0.2F * (std::log2(upkeep) - 7);
    return is_on_bole || tree.tallies[index].earned * thrift < kLeastReturn * upkeep;
}

}  // namespace

void survey(SpeciesTree& tree) {
    const std::span<const std::uint32_t> living = std::span(tree.plant.living).subspan(1);
    std::vector<Vec3> foliage;
    foliage.reserve(living.size());
    for (const std::uint32_t index : living) {
        Shoot& shoot = tree.plant.shoots[index];
        if (shoot.bare_from == kNever && !is_leafy(tree, index)) shoot.bare_from = tree.plant.years;
        if (shoot.bare_from == kNever) foliage.push_back(shoot.tip);
    }
    tree.canopy.measure(foliage);
    tree.plant.undergrowth.push_back(tree.crown.base);
    // Among obstacles the light is cached as it is found, which only one thread may do.
    for_each_chunk(
        living.size(), tree.surroundings.is_open() ? 4096 : living.size() + 1, [&](Chunk chunk) {
            for (const std::uint32_t index : living.subspan(chunk.begin, chunk.end - chunk.begin)) {
                Shoot& shoot = tree.plant.shoots[index];
                shoot.light = tree.canopy.light_at(shoot.tip, tree.crown.base);
                tree.tallies[index].earned = shoot.bare_from == kNever ? shoot.light : 0;
                tree.tallies[index].upkeep = 1;
            }
        });
    for (std::size_t place = living.size(); place-- > 0;) {
        const Tally& own = tree.tallies[living[place]];
        Tally& parent = tree.tallies[tree.plant.shoots[living[place]].parent];
        parent.earned += own.earned;
        parent.upkeep += own.upkeep;
    }
}

void shed(SpeciesTree& tree) {
    for (const std::uint32_t index : std::span(tree.plant.living).subspan(1)) {
        Shoot& shoot = tree.plant.shoots[index];
        Shoot& parent = tree.plant.shoots[shoot.parent];
        if (!tree.tallies[shoot.parent].is_dead && !starves(tree, index)) continue;
        tree.tallies[index].is_dead = true;
        shoot.shed_in = tree.plant.years;
        tree.axes[shoot.branch].is_growing = false;
        if (tree.plant.branches[shoot.branch].first == index)
            tree.plant.branches[shoot.branch].is_shed = true;
        if (parent.next == index) parent.next = kNoJoint;
    }
    std::erase_if(tree.plant.living,
                  [&](std::uint32_t index) { return tree.tallies[index].is_dead; });
    std::erase_if(tree.growing, [&](std::uint32_t index) { return !tree.axes[index].is_growing; });
}

}  // namespace tw::growth
