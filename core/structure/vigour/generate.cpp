#include "core/structure/vigour/generate.h"

#include "core/structure/vigour/joints.h"

namespace tw::vigour {
namespace {

// Balancing would undo the lean that its site or its cuts have given it.
bool stands_alone(const Life& life) {
    const Stand& stand = life.stand();
    return stand.trunks.size() == 1 && stand.form.wind == 0 && stand.form.side_light == 0 &&
           stand.surroundings.is_open() && life.cuts().last_date() < 0;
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
    return flatten(joints.graph, out);
}

}  // namespace tw::vigour
