#include "core/generators/growth/flushes.h"

#include "core/base/limits.h"
#include "core/generators/growth/budding.h"
#include "core/generators/growth/extension.h"
#include "core/generators/growth/shedding.h"

// Shoots compete for light and room, after Pałubicki et al. (2009).
namespace tw::growth {
namespace {

Result<const Plant*> grow_by_flushes(SpeciesTree& tree, float age) {
    Plant& plant = tree.plant;
    while (tree.now() < age) {
        ++plant.years;
        plant.dates.push_back(end_of_flush(tree.growth, tree.now()));
        tree.crown = CrownRoom(tree.growth, tree.seed_key, tree.now());
        survey(tree);
        shed(tree);
        tree.room.renew(plant);
        // What this flush adds must wait for the next.
        const std::size_t living = plant.living.size();
        const std::size_t growing = tree.growing.size();
        if (plant.years == 1) germinate(tree);
        for (std::size_t i = 0; i < growing; ++i) extend(tree, tree.growing[i]);
        open_buds(tree, living);
        for (const Result<>& fits : {check_limit(kShootLimit, plant.living.size()),
                                     check_limit(kLifeLimit, plant.shoots.size())}) {
            if (!fits) return fits.error();
        }
    }
    return &plant;
}

}  // namespace

Grower grower_by_flushes(const Growth& growth, int seed, const Environment& around) {
    return [tree = std::make_shared<SpeciesTree>(growth, seed, around)](float age) {
        return grow_by_flushes(*tree, age);
    };
}

}  // namespace tw::growth
