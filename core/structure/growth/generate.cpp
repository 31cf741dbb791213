#include "core/structure/growth/generate.h"

#include "core/base/jobs.h"
#include "core/structure/growth/leaf_batches.h"
#include "core/structure/growth/timber.h"

namespace tw::growth {
namespace {

// A joint for each living shoot. Each is first placed from its parent, and then all are chained in
// order, as a shoot that droops takes all beyond it along.
void add_joints(const Growth& growth, const Stage& stage, JointGraph& graph) {
    const Timber timber(growth, stage);
    const float unit = growth.habit.segment_length * growth.scale;
    const std::span<const std::uint32_t> living = stage.living;
    graph.joints.resize(living.size());
    graph.joints[0] = {stage.shoots[0].key, Vec3(0), 0, kNoJoint, false};
    std::vector<float> droops(living.size());
    for_each_chunk(living.size() - 1, 2048, [&](Chunk chunk) {
        for (std::size_t joint = chunk.begin + 1; joint <= chunk.end; ++joint) {
            const std::uint32_t index = living[joint];
            const Shoot& shoot = stage.shoots[index];
            const Shoot& before = stage.shoots[shoot.parent];
            const Vec3 run = (shoot.tip - before.tip) * stage.grown(shoot);
            const float girth = timber.girth_of(index);
            droops[joint] = timber.droop_of(index, glm::length(run), girth);
            graph.joints[joint] = {shoot.key, run, girth * growth.generation_radius * growth.scale,
                                   shoot.parent,
                                   before.next == index && !growth.architecture.is_on};
        }
    });
    std::vector<std::uint32_t> joint_of(stage.shoots.size());
    std::vector<Quat> rotations(living.size(), Quat(1, 0, 0, 0));
    for (std::uint32_t place = 1; place < living.size(); ++place) {
        Joint& joint = graph.joints[place];
        joint_of[living[place]] = place;
        joint.parent = joint_of[joint.parent];
        Quat& rotation = rotations[place] = rotations[joint.parent];
        if (droops[place] != Timber::kRigid) {
            const Vec3 hinge = glm::cross(kUp, rotation * stage.shoots[living[place]].direction);
            rotation = glm::normalize(Quat(1, hinge * (droops[place] / 2)) * rotation);
        }
        joint.position = graph.joints[joint.parent].position + rotation * joint.position * unit;
        joint.position.y = std::max(joint.position.y, 0.F);
    }
}

std::vector<LeafyShoot> leafy_shoots(const Growth& growth, const Stage& stage,
                                     const Surroundings& surroundings) {
    std::vector<bool> is_end(stage.shoots.size(), true);
    for (const std::uint32_t index : std::span(stage.living).subspan(1)) {
        const Shoot& shoot = stage.shoots[index];
        if (stage.shoots[shoot.parent].branch == shoot.branch) is_end[shoot.parent] = false;
    }
    const Canopy canopy = stage.canopy(growth, surroundings);
    std::vector<LeafyShoot> shoots(1);
    for (const std::uint32_t index : std::span(stage.living).subspan(1)) {
        const Shoot& shoot = stage.shoots[index];
        const float light = shoot.year == stage.year
                                ? 1
                                : canopy.light_at(shoot.tip, stage.plant.undergrowth[stage.year]);
        shoots.push_back({stage.age_of(shoot), light, is_end[index]});
    }
    return shoots;
}

bool is_shaded(const Stage& stage, const Surroundings& surroundings) {
    for (std::size_t i = 0; i < stage.living.size(); i += 1 + stage.living.size() / 16) {
        if (surroundings.light_at(stage.shoots[stage.living[i]].tip).share < 0.92F) return true;
    }
    return false;
}

}  // namespace

Result<> generate(const Document& document, const Environment& around, History& history,
                  Skeleton& out) {
    const Growth& growth = document.growth;
    // A seed that has just broken the ground.
    const float age = std::max(growth.age, 0.1F);
    const Result<Stage> stage = history.at(growth, document.seed, age, around);
    if (!stage) return stage.error();
    const Surroundings surroundings(around, growth.habit.segment_length * growth.scale);
    JointGraph graph{.flare = growth.flare};
    add_joints(growth, *stage, graph);
    // Balancing would undo its lean towards the light.
    if (growth.auto_balance && !is_shaded(*stage, surroundings)) balance(graph.joints);
    if (document.has_plain_leaves())
        add_leaf_batches(document, leafy_shoots(growth, *stage, surroundings), graph);
    size_leaf_batches(growth, out);
    return flatten(graph, out);
}

}  // namespace tw::growth
