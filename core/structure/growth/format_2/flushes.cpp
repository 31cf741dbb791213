#include "core/structure/growth/format_2/flushes.h"

#include <numeric>

#include "core/base/limits.h"
#include "core/structure/growth/format_2/budding.h"
#include "core/structure/growth/format_2/extension.h"
#include "core/structure/growth/format_2/shedding.h"

// Shoots compete for light and room, after Pałubicki et al. (2009).
namespace tw::growth {
namespace {

void fit_cells_to(SpeciesTree& tree) {
    if (!tree.cells.make_room_for(tree.living.size())) return;
    std::vector<std::uint32_t> all(tree.living.size() - 1);
    std::iota(all.begin(), all.end(), 1);
    tree.take_cells(all);
}

Result<const Plant*> grow_by_flushes(SpeciesTree& tree, float age) {
    Plant& plant = tree.plant;
    while (tree.now() < age) {
        ++plant.years;
        plant.dates.push_back(end_of_flush(tree.growth, tree.now()));
        tree.crown = CrownEnvelope(tree.growth, tree.seed_key, tree.now());
        survey(tree);
        shed(tree);
        fit_cells_to(tree);
        // What this flush adds must wait for the next.
        const std::size_t living = tree.living.size();
        plant.years == 1 ? germinate(tree) : extend_branches(tree);
        open_buds(tree, living);
        for (const Result<>& fits : {check_limit(kShootLimit, tree.living.size()),
                                     check_limit(kLifeLimit, plant.shoots.size())}) {
            if (!fits) return fits.error();
        }
    }
    record_bare_wood(tree);
    return &plant;
}

}  // namespace

Grower grower_by_flushes(const Growth& growth, int seed, const Environment& around) {
    return [tree = std::make_shared<SpeciesTree>(growth, seed, around)](float age) {
        return grow_by_flushes(*tree, age);
    };
}

}  // namespace tw::growth
