#include "core/structure/steps/forces.h"

#include "core/structure/steps/reshape.h"

namespace tw {

void bend_by_forces(const Skeleton& in, const Environment& around, Skeleton& out) {
    // At a strength of 1, a stem turns about a radian in this share of the tree's size, or in
    // its own length if it is shorter.
    constexpr float kTurnsIn = 0.55F;
    constexpr float kOwnLengths = 1.6F;
    const auto change = [&](std::uint32_t index, Course& course) {
        const int level = in.stems[index].level;
        if (std::ranges::all_of(course, [&](const Node& node) {
                return around.force_at(node.position, level) == Vec3(0);
            }))
            return false;
        const float length = length_of(course);
        const float turns_in = std::min(kTurnsIn * in.scale, kOwnLengths * length) + 1e-9F;
        if (length > 0.05F * in.scale) subdivide(course, 0.15F);
        Quat turn(1, 0, 0, 0);
        Vec3 before = course[0].position;
        for (std::size_t i = 1; i < course.size(); ++i) {
            const Vec3 own = course[i].position - std::exchange(before, course[i].position);
            const Vec3 run = turn * own;
            const Vec3 from = course[i - 1].position;
            const Vec3 pulled =
                run + around.force_at(from + run / 2.F, level) * (glm::dot(run, run) / turns_in);
            turn = glm::normalize(Quat(normalize_or(run, kUp), normalize_or(pulled, kUp)) * turn);
            course[i].position = from + turn * own;
        }
        return true;
    };
    reshape(in, Following::turned, change, out);
}

}  // namespace tw
