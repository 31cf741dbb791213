#include "core/structure/vigour/generate.h"

#include "core/structure/steps/shifting.h"
#include "core/structure/vigour/joints.h"

namespace tw::vigour {
namespace {

// Balancing would undo the lean that its site or its cuts have given it.
bool stands_alone(const Life& life) {
    const Stand& stand = life.stand();
    return stand.trunks.size() == 1 && stand.form.wind == 0 && stand.form.side_light == 0 &&
           stand.surroundings.is_open() && life.cuts().last_date() < 0;
}

// An internode stands for several real ones, so the branches of one node did not leave together.
// Whorls and regrowth did.
void stagger_branches(int whorl, Skeleton& tree) {
    StemShifter shifter(tree);
    std::vector<std::pair<std::uint32_t, float>> moved;
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        const std::span<Vec3> shifts = shifter.shifts_of(index);
        if (stem.parent == kNoStem || (stem.level == 1 && whorl > 1)) continue;
        const Stem& before = tree.stems[index - 1];
        const std::span<const Node> host = tree.nodes_of(tree.stems[stem.parent]);
        if (before.parent != stem.parent || before.attachment != stem.attachment ||
            stem.attachment >= host.back().arc)
            continue;
        const std::size_t node = std::max<std::size_t>(place_on(host, stem.attachment).before, 1);
        const Node seat =
            between(host[node], host[node - 1], mix(0.3F, 0.8F, uniform(stem.key, Draw::bud)));
        for (Vec3& shift : shifts) shift += seat.position - host[node].position;
        moved.emplace_back(index, seat.arc);
    }
    shifter.apply();
    for (const auto& [index, arc] : moved) tree.stems[index].attachment = arc;
}

}  // namespace

Result<> generate(const Document& document, const Environment& around, Memory& memory,
                  Skeleton& out, Warnings& advice) {
    const Growth& growth = document.growth;
    // A seed that has just broken the ground.
    const float age = std::max(growth.age, 0.1F);
    Conditions conditions(document, around);
    // An exception or a failure leaves a flush half grown.
    Memory life = std::move(memory);
    if (!life || !life->can_reach(age) || !life->stand().conditions.is_same_as(conditions))
        life = std::make_unique<Life>(std::move(conditions));
    if (Result<> grown = life->grow_to(age); !grown) return grown;
    memory = std::move(life);

    for (const Key stem : memory->cuts().missed()) {
        const auto edit = std::ranges::find(document.edits, stem, &StemEdit::stem);
        if (edit == document.edits.end()) continue;
        advice.push_back(fmt::format("edits.{}: the tree had no such limb to cut at {:g} years",
                                     edit - document.edits.begin(), edit->when.age));
    }
    GrownJoints joints = joints_of(memory->stand(), document, age);
    if (joints.graph.joints.empty())
        return fail("growth.only_trunk: tree {} has not yet been planted at {:g} years",
                    growth.only_trunk, growth.age);
    if (growth.auto_balance && stands_alone(*memory)) balance(joints.graph.joints);
    if (document.has_plain_leaves())
        growth::add_leaf_batches(document, joints.shoots, joints.graph);
    growth::size_leaf_batches(growth, out);
    if (Result<> made = flatten(joints.graph, out); !made) return made;
    stagger_branches(growth.architecture.stems == 1 ? growth.architecture.whorl : 1, out);
    return {};
}

}  // namespace tw::vigour
