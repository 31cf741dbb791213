#include "core/generators/growth/generate.h"

#include "core/generators/growth/flushes.h"
#include "core/generators/growth/life.h"
#include "core/generators/growth/space.h"
#include "core/generators/growth/years.h"

namespace tw::growth {
namespace {

// The living shoots as joints, which are in the order of `living`.
class Timber {
public:
    Timber(const Growth& growth, const Plant& plant, float age)
        : growth_(growth),
          plant_(plant),
          age_(age),
          unit_(growth.habit.segment_length * growth.scale),
          wood_(plant.shoots.size()),
          load_(plant.shoots.size()) {
        // Shed wood still counts for thickness, so nothing ever gets thinner.
        for (std::size_t index = plant.shoots.size(); index-- > 1;)
            wood_[plant.shoots[index].parent] += wood_[index] += grown(plant.shoots[index]);
        for (std::size_t place = plant.living.size(); place-- > 1;) {
            const std::uint32_t index = plant.living[place];
            load_[plant.shoots[index].parent] += load_[index] += grown(plant.shoots[index]);
        }
        if (growth.architecture.is_on) fit_taper();
    }

    JointGraph shape(const Document& document, bool may_balance) {
        JointGraph graph{.flare = growth_.flare};
        add_joints(graph);
        if (growth_.auto_balance && may_balance) balance(graph.joints);
        if (main_layer(document.layers) >= 0) return graph;
        for (std::uint32_t joint = 1; joint < graph.joints.size(); ++joint)
            add_leaves(joint, document.leaf.rotate, graph);
        return graph;
    }

private:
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
    Quat sagged(const Quat& parent, std::uint32_t index, float length) const {
        const Shoot& shoot = plant_.shoots[index];
        const int level = plant_.branches[shoot.branch].level;
        // A species' twigs are finer than TreeLib's, and would bend further for the same setting.
        const float stiffness = growth_.architecture.is_on ? 3 : 1;
        const float sag = level == 0 ? 0 : growth_.habit_at(level).sag / stiffness;
        const Vec3 hinge = glm::cross(kUp, parent * shoot.direction);
        const float angle = std::min(
            0.2F * sag * length * std::sqrt(load_[index]) / std::pow(girth_of(index), 1.3F), 0.9F);
        return sag == 0 ? parent : glm::normalize(Quat(1, hinge * (angle / 2)) * parent);
    }

    void add_joints(JointGraph& graph) const {
        std::vector<std::uint32_t> joint_of(plant_.shoots.size());
        std::vector<Quat> rotations{Quat(1, 0, 0, 0)};
        graph.joints.push_back({plant_.shoots[0].key, Vec3(0), 0, kNoJoint, false});
        for (const std::uint32_t index : std::span(plant_.living).subspan(1)) {
            const Shoot& shoot = plant_.shoots[index];
            const Shoot& before = plant_.shoots[shoot.parent];
            const std::uint32_t parent = joint_of[shoot.parent];
            const Vec3 run = (shoot.tip - before.tip) * grown(shoot);
            rotations.push_back(sagged(rotations[parent], index, glm::length(run)));
            Vec3 position = graph.joints[parent].position + rotations.back() * run * unit_;
            position.y = std::max(position.y, 0.F);
            joint_of[index] = graph.joints.size();
            graph.joints.push_back({shoot.key, position,
                                    girth_of(index) * growth_.generation_radius * growth_.scale,
                                    parent, before.next == index && !growth_.architecture.is_on});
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

    void add_leaves(std::uint32_t joint, bool rotate, JointGraph& graph) const {
        const Shoot& shoot = plant_.shoots[plant_.living[joint]];
        const bool is_end = shoot.next == kNoJoint;
        const float nearness = 1 - std::abs(age_of(shoot) - growth_.leaf_ideal_age) /
                                       std::max(growth_.leaf_age_tolerance, 1e-6F);
        if (!is_end && uniform(shoot.key, Draw::leaf) >= nearness * mix(0.25F, 1.F, shoot.light))
            return;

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
    const Plant& plant_;
    float age_;
    float unit_;
    std::vector<float> wood_;  // Shoots borne, ever; and now.
    std::vector<float> load_;
    float stem_wood_ = 1;
    float trunk_girth_ = 1;
    float taper_ = 0;
};

bool is_shaded(const Plant& plant, const Growth& growth, const Environment& around) {
    const Surroundings surroundings(around, growth.habit.segment_length * growth.scale);
    for (std::size_t i = 0; i < plant.living.size(); i += 1 + plant.living.size() / 16) {
        if (surroundings.light_at(plant.shoots[plant.living[i]].tip).share < 0.92F) return true;
    }
    return false;
}

}  // namespace

Result<> generate(const Document& document, const Environment& around, Skeleton& out) {
    const Growth& growth = document.growth;
    // A seed that has just broken the ground.
    const float age = std::max(growth.age, 0.1F);
    const Result<Plant> plant =
        growth.architecture.is_on
            ? grow_species(growth, document.seed, age, around)
            : grow(growth, document.seed, static_cast<int>(std::ceil(age)), around);
    if (!plant) return plant.error();
    out.leaf_width = growth.leaf_width;
    // A batch overlaps its shoot, so that the crown is not much larger than its wood.
    out.leaf_offset = -0.3F;
    // Balancing would undo its lean towards the light.
    return flatten(Timber(growth, *plant, age).shape(document, !is_shaded(*plant, growth, around)),
                   out);
}

}  // namespace tw::growth
