#include "core/structure/steps/sweep.h"

#include "core/base/trig.h"
#include "core/structure/steps/roots.h"
#include "core/structure/steps/shifting.h"

namespace tw {

void sweep_trunks(float amount, Skeleton& tree) {
    // Saved trees depend on this number. It is apart from any generator's.
    constexpr int kSweepDraw = 224;
    constexpr float kWavelength = 17;  // In the bole's radii, and no less than the next.
    constexpr float kLeastOfTree = 0.25F;
    constexpr float kSwing = 0.022F;  // In wavelengths.
    StemShifter shifter(tree);
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (stem.parent != kNoStem) continue;
        const std::span<const Node> nodes = tree.nodes_of(stem);
        const float length = std::max(kWavelength * bole_radius(nodes), kLeastOfTree * tree.scale);
        const Key draws = derive(stem.key, kSweepDraw);
        const auto offset_at = [&](float arc) {
            const auto wave = [&](float pace, unsigned field) {
                return sin_cos(kTau * (pace * arc / length + unit_field(draws, field))).sin;
            };
            return Vec3(wave(1, 0) + wave(0.43F, 1), 0, wave(0.77F, 2) + wave(0.31F, 3)) *
                   (amount * kSwing * length);
        };
        std::ranges::transform(nodes, shifter.shifts_of(index).begin(), [&](const Node& node) {
            return offset_at(node.arc) - offset_at(nodes[0].arc);
        });
    }
    shifter.apply();
}

}  // namespace tw
