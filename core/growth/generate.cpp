#include "core/growth/generate.h"

#include "core/growth/years.h"

namespace tw::growth {
namespace {

// The living shoots as joints, which are in the order of `living`.
class Body {
public:
    Body(const Growth& growth, const Plant& plant, float age)
        : growth_(growth),
          plant_(plant),
          age_(age),
          unit_(growth.habit.segment_length * growth.scale),
          wood_(plant.shoots.size()),
          load_(plant.shoots.size()) {
        // Shed wood still counts for thickness, so nothing ever gets thinner.
        for (std::size_t index = plant.shoots.size(); index-- > 1;) {
            const Shoot& shoot = plant.shoots[index];
            wood_[shoot.parent] += wood_[index] += grown(shoot);
            if (!plant.branches[shoot.branch].is_shed)
                load_[shoot.parent] += load_[index] += grown(shoot);
        }
    }

    Armature shape(bool rotate_leaves) {
        Armature armature{.flare = growth_.flare};
        add_joints(armature);
        if (growth_.auto_balance) balance(armature.joints);
        for (std::uint32_t joint = 1; joint < armature.joints.size(); ++joint)
            add_leaves(joint, rotate_leaves, armature);
        return armature;
    }

private:
    float age_of(const Shoot& shoot) const { return age_ - static_cast<float>(shoot.year - 1); }
    // The shoots of a year that has only begun are part grown.
    float grown(const Shoot& shoot) const { return std::min(age_of(shoot), 1.F); }

    // In years' worth of radius. By the pipe model (Shinozaki et al. 1964), a stem's section is
    // about the sum of those that it feeds.
    float girth_of(std::uint32_t index) const {
        return std::pow(age_of(plant_.shoots[index]), 1 - growth_.pipe_model) *
               std::pow(0.55F * std::pow(wood_[index], 0.44F), growth_.pipe_model);
    }

    // Each shoot droops by what it carries for its girth, and takes all beyond it along.
    Quat sagged(const Quat& parent, std::uint32_t index, float length) const {
        const Shoot& shoot = plant_.shoots[index];
        const int level = plant_.branches[shoot.branch].level;
        const float sag = level == 0 ? 0 : growth_.habit_at(level).sag;
        const Vec3 hinge = glm::cross(kUp, parent * shoot.direction);
        const float angle = std::min(
            0.2F * sag * length * std::sqrt(load_[index]) / std::pow(girth_of(index), 1.3F), 0.9F);
        return sag == 0 ? parent : glm::normalize(Quat(1, hinge * (angle / 2)) * parent);
    }

    void add_joints(Armature& armature) const {
        std::vector<std::uint32_t> joint_of(plant_.shoots.size());
        std::vector<Quat> turns{Quat(1, 0, 0, 0)};
        armature.joints.push_back({plant_.shoots[0].key, Vec3(0), 0, kNoJoint, false});
        for (const std::uint32_t index : std::span(plant_.living).subspan(1)) {
            const Shoot& shoot = plant_.shoots[index];
            const Shoot& before = plant_.shoots[shoot.parent];
            const std::uint32_t parent = joint_of[shoot.parent];
            const Vec3 run = (shoot.tip - before.tip) * grown(shoot);
            turns.push_back(sagged(turns[parent], index, glm::length(run)));
            Vec3 position = armature.joints[parent].position + turns.back() * run * unit_;
            position.y = std::max(position.y, 0.F);
            joint_of[index] = armature.joints.size();
            armature.joints.push_back({shoot.key, position,
                                       girth_of(index) * growth_.generation_radius * growth_.scale,
                                       parent, before.next == index});
        }
    }

    // Bends the tree, more the higher up, until its middle is over its foot.
    static void balance(std::span<Joint> joints) {
        const auto give = [](const Joint& joint) {
            return joint.position.y * std::sqrt(joint.position.y);
        };
        Vec3 lean(0);
        float gives = 1e-20F;
        for (const Joint& joint : joints) {
            lean += joint.position * Vec3(1, 0, 1);
            gives += give(joint);
        }
        for (Joint& joint : joints) joint.position -= lean * (give(joint) / gives);
    }

    void add_leaves(std::uint32_t joint, bool rotate, Armature& armature) const {
        const Shoot& shoot = plant_.shoots[plant_.living[joint]];
        const bool is_end = shoot.next == kNoJoint;
        const float nearness = 1 - std::abs(age_of(shoot) - growth_.leaf_ideal_age) /
                                       std::max(growth_.leaf_age_tolerance, 1e-6F);
        if (!is_end && uniform(shoot.key, Chance::leaf) >= nearness * mix(0.25F, 1.F, shoot.light))
            return;

        const Joint& end = armature.joints[joint];
        const Vec3 start = armature.joints[end.parent].position;
        const Key draws = derive(shoot.key, Chance::pose);
        const Vec3 chance =
            rotate ? Vec3(signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2))
                   : Vec3(0);
        // A batch carries on from its shoot, with its face to the sky and away from the trunk.
        const Vec3 along = normalize_or(normalize_or(end.position - start, kUp) +
                                            chance * (is_end ? 0.35F : 1.2F) - 0.25F * kUp,
                                        kUp);
        const Vec3 facing = kUp + 0.8F * normalize_or(end.position * Vec3(1, 0, 1), Vec3(0)) +
                            0.9F * Vec3(chance.z, chance.x, chance.y);
        const Vec3 across = normalize_or(glm::cross(facing, along), perpendicular(along));
        const Quat frame = glm::quat_cast(glm::mat3(across, glm::cross(along, across), along));
        armature.leaves.push_back({{end.position, growth_.leaf_size * growth_.scale, pack(frame), 0,
                                    static_cast<std::uint32_t>(derive(draws, Chance::leaf))},
                                   joint});
    }

    const Growth& growth_;
    const Plant& plant_;
    float age_;
    float unit_;
    std::vector<float> wood_;  // Shoots borne, ever; and now.
    std::vector<float> load_;
};

}  // namespace

Result<> generate(const Document& document, Skeleton& out) {
    const Growth& growth = document.growth;
    // A seed that has just broken the ground.
    const float age = std::max(growth.age, 0.1F);
    const Result<Plant> plant = grow(growth, document.seed, static_cast<int>(std::ceil(age)));
    if (!plant) return plant.error();
    out.leaf_width = growth.leaf_width;
    // A batch overlaps its shoot, so that the crown is not much larger than its wood.
    out.leaf_offset = -0.3F;
    return flatten(Body(growth, *plant, age).shape(document.leaf.rotate), out);
}

}  // namespace tw::growth
