#include "core/structure/vigour/shyness.h"

namespace tw::vigour {
namespace {

// A mass is the foliage of a branch that has under a certain share of its tree's light, and is on
// none that has. A twig on a larger limb belongs to no mass.
struct Masses {
    Masses(const Stand& stand, float largest) : of_node(stand.wood.size()) {
        constexpr float kSmallestOfLargest = 0.03F;
        std::vector<float> most(stand.trunks.size());
        for (std::uint32_t index = 0; index < of_node.size(); ++index) {
            const Internode& node = stand.wood[index];
            const float light = stand.loads[index].light;
            if (node.parent == kNoJoint) most[node.trunk] = largest * light;
            const std::uint32_t before = node.parent == kNoJoint ? kNoJoint : of_node[node.parent];
            const bool starts = before == kNoJoint && light < most[node.trunk] &&
                                light > kSmallestOfLargest * most[node.trunk] && node.order > 0;
            of_node[index] = starts ? count++ : before;
        }
    }

    Buffer<std::uint32_t> of_node;
    std::uint32_t count = 0;
};

// Adds to each bud's `off_axis` how far it is to the side of its mass, as seen from within the
// crown. The mean of a mass is about `weight`.
void add_off_axis(Stand& stand, const Masses& masses, float weight) {
    constexpr float kMost = 3;
    const auto bearing_of = [&](const Bud& bud) {
        const Internode& node = stand.wood[bud.node];
        return unit_or(node.tip - stand.heart_of(stand.trunks[node.trunk], node.tip.y), kUp);
    };
    std::vector<Vec4> sums(masses.count, Vec4(0, 0, 0, 1e-9F));
    Buffer<Vec3> bearings(stand.buds.size());
    for (std::size_t index = 0; index < bearings.size(); ++index) {
        const Bud& bud = stand.buds[index];
        if (masses.of_node[bud.node] == kNoJoint) continue;
        bearings[index] = bearing_of(bud);
        sums[masses.of_node[bud.node]] += Vec4(bearings[index], 1) * bud.light;
    }
    for (Vec4& sum : sums)
        sum = {unit_or(Vec3(sum), kUp), weight / (1.0005F - glm::length(Vec3(sum)) / sum.w)};
    for (std::size_t index = 0; index < bearings.size(); ++index) {
        Bud& bud = stand.buds[index];
        if (masses.of_node[bud.node] == kNoJoint) continue;
        const Vec4 axis = sums[masses.of_node[bud.node]];
        bud.off_axis +=
            std::min((1 - glm::dot(bearings[index], Vec3(axis))) * axis.w, kMost * weight);
    }
}

// Those of two masses are nearly square to each other, so a sum of them tells how much of it is of
// any one mass.
Vec4 signature_of(std::uint32_t mass) {
    const Key draws = derive(mass, Draw::grid);
    return glm::normalize(Vec4(signed_field(draws, 0), signed_field(draws, 1),
                               signed_field(draws, 2), signed_field(draws, 3)));
}

}  // namespace

void rub_limbs_together(Stand& stand) {
    constexpr float kSwing = 0.12F;  // Of the tree's height.
    constexpr float kMemory = 0.45F;
    constexpr unsigned kBits = 12;
    struct Cell {
        Vec4 signatures{0};
        float light = 1e-6F;
    };
    if (stand.form.irregularity == 0) return;
    constexpr float kLargeMass = 0.055F;
    constexpr float kSmallMass = 0.009F;
    constexpr float kOfSmall = 0.45F;
    const Masses large(stand, kLargeMass);
    for (Bud& bud : stand.buds) bud.off_axis = 0;
    add_off_axis(stand, large, 1 - kOfSmall);
    add_off_axis(stand, {stand, kSmallMass}, kOfSmall);
    const Buffer<std::uint32_t>& masses = large.of_node;
    const glm::mat3 into_cells = stand.into_light / (glm::length(stand.into_light[0]) * kSwing *
                                                     stand.trunks[0].room.height);
    // Under a strict leader, every bough has its own place.
    const float freedom = 1 - square(square(stand.growth.apical_control));
    std::array<Vec4, 251> signatures{};
    for (std::uint32_t mass = 0; mass < signatures.size(); ++mass)
        signatures.at(mass) = signature_of(mass);
    std::vector<Cell> cells(std::size_t{1} << kBits);
    std::vector<std::pair<Cell*, Vec4>> marks(stand.buds.size());
    for (std::size_t index = 0; index < marks.size(); ++index) {
        const Bud& bud = stand.buds[index];
        if (masses[bud.node] == kNoJoint) continue;
        Cell& cell = cells[slot_of(
            into_cells * stand.wood[bud.node].tip + stand.light_shift / growth::LightGrid::kCell,
            kBits)];
        marks[index] = {&cell, signatures[masses[bud.node] % signatures.size()]};
        cell.signatures += marks[index].second * bud.light;
        cell.light += bud.light;
    }
    for (std::size_t index = 0; index < marks.size(); ++index) {
        const auto& [cell, own] = marks[index];
        const float foreign =
            cell == nullptr ? 0 : saturate(1 - glm::dot(own, cell->signatures) / cell->light);
        stand.buds[index].rubbed = mix(
            stand.trunks[stand.wood[stand.buds[index].node].trunk].is_managed ? 0
                                                                              : foreign * freedom,
            stand.buds[index].rubbed, stand.kept_between_surveys(kMemory));
    }
}

}  // namespace tw::vigour
