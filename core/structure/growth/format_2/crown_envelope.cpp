#include "core/structure/growth/format_2/crown_envelope.h"

#include "core/structure/growth/plant.h"
#include "core/structure/growth/rules.h"

namespace tw::growth {

CrownEnvelope::CrownEnvelope(const Growth& growth, Key tree, float age) : CrownSize(growth, age) {
    unevenness_ = 0.075F * growth.architecture.irregularity * (1 + growth.antiquity_at(age));
    for (std::size_t lobe = 0; lobe < lobes_.size(); ++lobe) {
        const Key draws = derive(tree, Draw::lobe, lobe);
        lobes_[lobe] = {
            normalize_or(scatter(draws), kUp) * (2.5F + 1.1F * static_cast<float>(lobe)),
            kTau * unit_field(draws, 3)};
    }
}

}  // namespace tw::growth
