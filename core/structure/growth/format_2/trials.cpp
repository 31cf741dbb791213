#include "core/structure/growth/format_2/trials.h"

namespace tw::growth {
namespace {

void find_those_in_crown(const CrownEnvelope& envelope, float part, Trials& trials) {
    const CrownEnvelope crown = envelope;
    for_each_lane([&](std::size_t lane) {
        Reach shoot = trials.shoots[lane];
        shoot.length *= part;
        trials.is_in_crown[lane] =
            crown.holds(shoot.tip(), std::max(trials.reach[lane], 1e-3F)) ? 1 : 0;
    });
}

}  // namespace

void Trials::test(const SpeciesTree& tree, std::size_t count, float part) {
    // First, so that the cells are fetched meanwhile.
    tree.cells.trace(shoots, count, paths);
    vectorised<find_those_in_crown>(tree.crown, part, *this);
}

}  // namespace tw::growth
