#include "core/generators/growth/generate.h"

#include "core/base/jobs.h"
#include "core/generators/growth/life.h"

namespace tw::growth {
namespace {

constexpr float kRigid = kHuge;  // In place of a droop.

// The living shoots as joints, which are in the order of `living`.
class Timber {
public:
    Timber(const Growth& growth, const Stage& stage, float age)
        : growth_(growth),
          stage_(stage),
          plant_(stage.plant),
          age_(age),
          unit_(growth.habit.segment_length * growth.scale),
          wood_(stage.shoots.size()),
          load_(stage.shoots.size()) {
        // Shed wood still counts for thickness, so nothing ever gets thinner.
        for (std::size_t index = stage.shoots.size(); index-- > 1;)
            wood_[stage.shoots[index].parent] += wood_[index] += grown(stage.shoots[index]);
        for (std::size_t place = stage.living.size(); place-- > 1;) {
            const std::uint32_t index = stage.living[place];
            load_[stage.shoots[index].parent] += load_[index] += grown(stage.shoots[index]);
        }
        if (growth.architecture.is_on) fit_taper();
    }

    JointGraph shape(const Document& document, const Surroundings& surroundings) {
        JointGraph graph{.flare = growth_.flare};
        add_joints(graph);
        // Balancing would undo its lean towards the light.
        if (growth_.auto_balance && !is_shaded(surroundings)) balance(graph.joints);
        if (main_layer(document.layers) >= 0) return graph;
        std::vector<bool> is_end(stage_.shoots.size(), true);
        for (const std::uint32_t index : std::span(stage_.living).subspan(1)) {
            const Shoot& shoot = stage_.shoots[index];
            if (stage_.shoots[shoot.parent].branch == shoot.branch) is_end[shoot.parent] = false;
        }
        const Canopy canopy = stage_.canopy(growth_, surroundings);
        for (std::uint32_t joint = 1; joint < graph.joints.size(); ++joint) {
            const std::uint32_t index = stage_.living[joint];
            if (is_end[index] || bears_leaves(stage_.shoots[index], canopy))
                add_leaves(joint, is_end[index], document.leaf.rotate, graph);
        }
        return graph;
    }

private:
    bool is_shaded(const Surroundings& surroundings) const {
        for (std::size_t i = 0; i < stage_.living.size(); i += 1 + stage_.living.size() / 16) {
            if (surroundings.light_at(stage_.shoots[stage_.living[i]].tip).share < 0.92F)
                return true;
        }
        return false;
    }

    float nearness_to_leafy_age(const Shoot& shoot) const {
        return 1 - std::abs(age_of(shoot) - growth_.leaf_ideal_age) /
                       std::max(growth_.leaf_age_tolerance, 1e-6F);
    }
    bool bears_leaves(const Shoot& shoot, const Canopy& canopy) const {
        const float light = shoot.year == stage_.year
                                ? 1
                                : canopy.light_at(shoot.tip, plant_.undergrowth[stage_.year]);
        return uniform(shoot.key, Draw::leaf) <
               nearness_to_leafy_age(shoot) * mix(0.25F, 1.F, light);
    }
    float age_of(const Shoot& shoot) const { return age_ - plant_.dates[shoot.year - 1]; }
    // The shoots of a year that has only begun are part grown.
    float grown(const Shoot& shoot) const {
        return std::min(age_of(shoot) / (plant_.dates[shoot.year] - plant_.dates[shoot.year - 1]),
                        1.F);
    }

    // A species has its trunk's girth from its age, and thins from there to twigs of a true size.
    void fit_taper() {
        constexpr float kTwigOfShoot = 0.0055F;  // Its radius, by the length of a year's growth.
        stem_wood_ = std::max(wood_[0] / static_cast<float>(growth_.architecture.stems), 1e-6F);
        const float radius = trunk_radius(growth_, age_);
        trunk_girth_ = radius / growth_.generation_radius;
        taper_ = std::clamp(std::log(radius / (kTwigOfShoot * growth_.habit.segment_length)) /
                                std::log(stem_wood_ + 2),
                            0.3F, 0.56F);
    }

    // In years' worth of radius. By the pipe model (Shinozaki et al. 1964), a stem's section is
    // about the sum of those that it feeds.
    float girth_of(std::uint32_t index) const {
        if (growth_.architecture.is_on)
            return trunk_girth_ *
                   std::pow(age_of(plant_.shoots[index]) / age_, 1 - growth_.pipe_model) *
                   std::pow(wood_[index] / stem_wood_, taper_ * growth_.pipe_model);
        return std::pow(age_of(plant_.shoots[index]), 1 - growth_.pipe_model) *
               std::pow(0.55F * std::pow(wood_[index], 0.44F), growth_.pipe_model);
    }

    // Each shoot droops by what it carries for its girth, and takes all beyond it along.
    float droop_of(std::uint32_t index, float length, float girth) const {
        const int level = plant_.branches[plant_.shoots[index].branch].level;
        // A species' twigs are finer than TreeLib's, and would bend further for the same setting.
        const float stiffness = growth_.architecture.is_on ? 3 : 1;
        const float sag = level == 0 ? 0 : growth_.habit_at(level).sag / stiffness;
        return sag == 0
                   ? kRigid
                   : std::min(0.2F * sag * length * std::sqrt(load_[index]) / std::pow(girth, 1.3F),
                              0.9F);
    }

    // First each joint by itself, with its position from its parent's, and then all in order.
    void add_joints(JointGraph& graph) const {
        const std::span<const std::uint32_t> living = stage_.living;
        graph.joints.resize(living.size());
        graph.joints[0] = {plant_.shoots[0].key, Vec3(0), 0, kNoJoint, false};
        std::vector<float> droops(living.size());
        for_each_chunk(living.size() - 1, 2048, [&](Chunk chunk) {
            for (std::size_t joint = chunk.begin + 1; joint <= chunk.end; ++joint) {
                const std::uint32_t index = living[joint];
                const Shoot& shoot = plant_.shoots[index];
                const Shoot& before = plant_.shoots[shoot.parent];
                const Vec3 run = (shoot.tip - before.tip) * grown(shoot);
                const float girth = girth_of(index);
                droops[joint] = droop_of(index, glm::length(run), girth);
                graph.joints[joint] = {
                    shoot.key, run, girth * growth_.generation_radius * growth_.scale, shoot.parent,
                    before.next == index && !growth_.architecture.is_on};
            }
        });
        std::vector<std::uint32_t> joint_of(stage_.shoots.size());
        std::vector<Quat> rotations(living.size(), Quat(1, 0, 0, 0));
        for (std::uint32_t place = 1; place < living.size(); ++place) {
            Joint& joint = graph.joints[place];
            joint_of[living[place]] = place;
            joint.parent = joint_of[joint.parent];
            Quat& rotation = rotations[place] = rotations[joint.parent];
            if (droops[place] != kRigid) {
                const Vec3 hinge =
                    glm::cross(kUp, rotation * plant_.shoots[living[place]].direction);
                rotation = glm::normalize(Quat(1, hinge * (droops[place] / 2)) * rotation);
            }
            joint.position =
                graph.joints[joint.parent].position + rotation * joint.position * unit_;
            joint.position.y = std::max(joint.position.y, 0.F);
        }
    }

    // Bends the tree, more the higher up, until its middle is over its foot.
    static void balance(std::span<Joint> joints) {
        const auto flexibility = [](const Joint& joint) {
            return joint.position.y * std::sqrt(joint.position.y);
        };
        Vec3 lean(0);
        float total_flexibility = 1e-20F;
        for (const Joint& joint : joints) {
            lean += joint.position * Vec3(1, 0, 1);
            total_flexibility += flexibility(joint);
        }
        for (Joint& joint : joints)
            joint.position -= lean * (flexibility(joint) / total_flexibility);
    }

    void add_leaves(std::uint32_t joint, bool is_end, bool rotate, JointGraph& graph) const {
        const Shoot& shoot = plant_.shoots[stage_.living[joint]];

        const Joint& end = graph.joints[joint];
        const Vec3 start = graph.joints[end.parent].position;
        const Key draws = derive(shoot.key, Draw::pose);
        const Vec3 jitter =
            rotate ? Vec3(signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2))
                   : Vec3(0);
        // A batch carries on from its shoot, with its face to the sky and away from the trunk.
        const Vec3 along = normalize_or(normalize_or(end.position - start, kUp) +
                                            jitter * (is_end ? 0.35F : 1.2F) - 0.25F * kUp,
                                        kUp);
        const Vec3 facing = kUp + 0.8F * normalize_or(end.position * Vec3(1, 0, 1), Vec3(0)) +
                            0.9F * Vec3(jitter.z, jitter.x, jitter.y);
        const Vec3 across = normalize_or(glm::cross(facing, along), perpendicular(along));
        const Quat frame = glm::quat_cast(glm::mat3(across, glm::cross(along, across), along));
        graph.leaves.push_back({{end.position, growth_.leaf_size * growth_.scale, pack(frame), 0,
                                 static_cast<std::uint32_t>(derive(draws, Draw::leaf))},
                                joint});
    }

    const Growth& growth_;
    const Stage& stage_;
    const Plant& plant_;
    float age_;
    float unit_;
    std::vector<float> wood_;  // Shoots borne, ever; and now.
    std::vector<float> load_;
    float stem_wood_ = 1;
    float trunk_girth_ = 1;
    float taper_ = 0;
};

}  // namespace

Result<> generate(const Document& document, const Environment& around, History& history,
                  Skeleton& out) {
    const Growth& growth = document.growth;
    // A seed that has just broken the ground.
    const float age = std::max(growth.age, 0.1F);
    const Result<Stage> stage = history.at(growth, document.seed, age, around);
    if (!stage) return stage.error();
    out.leaf_width = growth.leaf_width;
    // A batch overlaps its shoot, so that the crown is not much larger than its wood.
    out.leaf_offset = -0.3F;
    const Surroundings surroundings(around, growth.habit.segment_length * growth.scale);
    return flatten(Timber(growth, *stage, age).shape(document, surroundings), out);
}

}  // namespace tw::growth
